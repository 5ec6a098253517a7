package dev.turnproof.selftest.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.id.Scope;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.runtime.rules.RuntimeRules;
import dev.turnproof.tck.rule.RuleInfo;
import dev.turnproof.tck.runtime.TurnEnd;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** A rule that passes only because the machine is busy would make its baseline entry stale, and so fail a build. */
class SlowRuntimeTest {
    @Test
    void turnsStillOverlapWhenEachIsSlowToStart() {
        Fault slow = RuntimeFaults.fault("a slow runtime claims no session", () -> new RaceFaults.Unclaimed() {
            @Override
            public TurnEnd send(Scope scope, String id, String prompt, @Nullable String requestId) {
                new Cancellation().sleep(Duration.ofMillis(700));
                return super.send(scope, id, prompt, requestId);
            }
        });
        RuleInfo overlap = RuleInfo.allIn(RuntimeRules.class).stream()
                .filter(rule -> rule.id().equals("REV-101"))
                .findFirst()
                .orElseThrow();

        try (Check check = Check.open(slow.fixture().get(), Settings.DEFAULT.withTimeout(Duration.ofMinutes(1)))) {
            assertThat(check.run(overlap).message()).contains("lacks the turn");
        }
    }
}
