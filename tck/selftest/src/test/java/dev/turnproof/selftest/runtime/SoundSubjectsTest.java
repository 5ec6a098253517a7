package dev.turnproof.selftest.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.runtime.engine.EngineRules;
import dev.turnproof.tck.internal.runtime.rules.RuntimeRules;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the faults are built on keeps every rule, so each failure is its own defect's doing. */
class SoundSubjectsTest {
    @Test
    void withNothingOverriddenTheSubjectsAreSound() {
        assertSound(RuntimeFaults.layered("a sound engine", Layer::new), RuleInfo.allIn(EngineRules.class));
        assertSound(
                RuntimeFaults.fault("a sound runtime", SoundRuntime::new),
                RuleInfo.allIn(RuntimeRules.class).stream()
                        .filter(rule -> rule.phase() != Phase.KILL)
                        .toList());
    }

    private static void assertSound(Fault sound, List<RuleInfo> rules) {
        try (Check check = Check.open(sound.fixture().get(), Settings.DEFAULT.withEffort(Effort.QUICK))) {
            assertThat(rules.stream()
                            .map(check::run)
                            .filter(result -> result.status() != Status.PASSED)
                            .map(RuleResult::message))
                    .isEmpty();
        }
    }
}
