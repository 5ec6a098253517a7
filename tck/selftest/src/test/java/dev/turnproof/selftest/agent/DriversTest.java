package dev.turnproof.selftest.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.selftest.agent.Front.Flaw;
import dev.turnproof.tck.http.A2aContract;
import dev.turnproof.tck.http.subject.A2aAgent;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What the drivers work out for an agent that differs from the reference server. */
class DriversTest {
    @Test
    void anA2aAgentMayNameItsContextsItself() {
        A2aAgent agent = new A2aFront(Front.soundRuntime(), Flaw.NAMES_CONTEXTS_ITSELF).fixture();
        Set<String> ids = Set.of("HIST-101", "REV-104", "SCOPE-102", "SCOPE-105", "DUR-103");

        try (Check check = Check.open(agent, Settings.DEFAULT)) {
            assertThat(RuleInfo.allIn(A2aContract.class).stream()
                            .filter(rule -> ids.contains(rule.id()))
                            .map(check::run))
                    .hasSameSizeAs(ids)
                    .allSatisfy(result ->
                            assertThat(result.status()).as(result.message()).isEqualTo(Status.PASSED));
            assertThat(agent.notes()).anyMatch(note -> note.contains("refuses a context id"));
        }
    }
}
