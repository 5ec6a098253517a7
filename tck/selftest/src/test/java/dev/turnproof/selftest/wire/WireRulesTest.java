package dev.turnproof.selftest.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.client.internal.Incoming;
import dev.turnproof.tck.http.ClientContract;
import dev.turnproof.tck.http.internal.rules.ServerRules;
import dev.turnproof.tck.http.subject.ServerFixture;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;
import org.junit.jupiter.api.Test;

class WireRulesTest {

    private static final Settings QUICK = Settings.DEFAULT.withEffort(Effort.QUICK);

    @Test
    void theLayerThatFaultsAreBuiltOnIsInnocent() {
        // A child JVM cannot build it.
        var rules = RuleInfo.allIn(ServerRules.class).stream().filter(rule -> rule.phase() != Phase.KILL);

        expectPasses(Front.changingEvents(List::of), rules.toList());
    }

    @Test
    void theClientThatFaultsAreBuiltOnIsInnocent() {
        expectPasses(ClientFaults.serverWith(PlainClient::new), RuleInfo.allIn(ClientContract.class));
    }

    @Test
    void aStaleEtagMayBeRefusedWith412() {
        var strict = new Front(request -> request.header("If-Match").isPresent(), (passage, server) -> {
            try (Incoming answer = passage.forward()) {
                if (answer.status() == 409) {
                    passage.begin(412, "text/plain");
                } else {
                    passage.relay(answer);
                }
            }
        });
        var rules = RuleInfo.allIn(ServerRules.class).stream()
                .filter(rule -> rule.id().matches("REV-40[12]"));

        expectPasses(strict, rules.toList());
    }

    private static void expectPasses(ServerFixture fixture, List<RuleInfo> rules) {
        try (Check check = Check.open(fixture, QUICK)) {
            assertThat(rules)
                    .map(check::run)
                    .allSatisfy(result ->
                            assertThat(result.status()).as(result.message()).isEqualTo(Status.PASSED));
        }
    }
}
