package dev.turnproof.selftest.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.report.Finding;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import dev.turnproof.tck.runtime.TurnEnd;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scope is broken only if something crossed, whichever rule meets the failure. */
class FindingFamilyTest {
    @ParameterizedTest
    @CsvSource({"SCOPE-105, TERMINAL", "SCOPE-180, TERMINAL", "DUR-103, DURABILITY"})
    void aHangIsATurnWithoutAnEndingUnlessItFollowsARestart(String rule, Family family) {
        RuleResult result = run(rule, RuntimeFaults.fault("an answer never returns", () -> new SoundRuntime() {
            @Override
            public TurnEnd answer(Scope scope, String id, String questionId, Answer answer) {
                return hang();
            }
        }));

        assertThat(result.message()).contains("The subject hangs");
        assertThat(Finding.familyOf(result)).isEqualTo(family);
    }

    @Test
    void aHangDoesNotHideWhatCrossedBeforeIt() {
        RuleResult result =
                run("SCOPE-105", RuntimeFaults.fault("anybody approves, and never hears", () -> new SoundRuntime() {
                    @Override
                    public TurnEnd answer(Scope scope, String id, String questionId, Answer answer) {
                        super.answer(owners.getOrDefault(id, scope), id, questionId, answer);
                        return hang();
                    }
                }));

        assertThat(result.message()).contains("an answer from another scope", "The subject hangs");
        assertThat(Finding.familyOf(result)).isEqualTo(Family.SCOPE);
    }

    @ParameterizedTest
    @CsvSource({"SCOPE-105", "SCOPE-180"})
    void aRefusedCreateCrossesNothing(String rule) {
        RuleResult result = run(rule, RuntimeFaults.fault("there is room for one session", () -> new SoundRuntime() {
            @Override
            public String create(Scope scope) {
                if (!owners.isEmpty()) {
                    throw new IllegalStateException("no room");
                }
                return super.create(scope);
            }
        }));

        assertThat(result.message()).contains("no room");
        assertThat(Finding.familyOf(result)).isEqualTo(Family.TERMINAL);
    }

    @Test
    void aDefectWithinAStrangersOwnSessionCrossesNothing() {
        RuleResult result = run("SCOPE-180", RuntimeFaults.fault("no request id is kept", () -> new SoundRuntime() {
            @Override
            public TurnEnd send(Scope scope, String id, String prompt, @Nullable String requestId) {
                return super.send(scope, id, prompt, null);
            }
        }));

        assertThat(result.message()).contains("One request id has run both");
        assertThat(Finding.familyOf(result)).as(result.message()).isEqualTo(Family.REVISION);
    }

    static TurnEnd hang() {
        new Cancellation().sleep(Duration.ofMinutes(1));
        return TurnEnd.of(Outcome.FAILED);
    }

    private static RuleResult run(String id, Fault fault) {
        RuleInfo rule = RuleInfo.allIn(RuntimeContract.class).stream()
                .filter(one -> one.id().equals(id))
                .findFirst()
                .orElseThrow();
        try (Check check = Check.open(fault.fixture().get(), Settings.DEFAULT.withTimeout(RuntimeFaults.BRIEF))) {
            return check.run(rule);
        }
    }
}
