package dev.turnproof.selftest.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.selftest.runtime.agent.Defect;
import dev.turnproof.selftest.runtime.agent.SmallAgents;
import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.rule.RuleInfo;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Generated conversations go round what an example has found, or put their failure down to it. */
class EarlierFindingsTest {
    @Test
    void aHangIsWaitedOutOnlyOnce() {
        List<RuleResult> results = run(
                faulty("a stranger's answer never returns", () -> new SoundRuntime() {
                    @Override
                    public TurnEnd answer(Scope scope, String id, String questionId, Answer answer) {
                        return scope.equals(owners.get(id))
                                ? super.answer(scope, id, questionId, answer)
                                : FindingFamilyTest.hang();
                    }
                }),
                "SCOPE-105",
                "SCOPE-180");

        assertThat(results.get(0).message()).contains("within 2.0 s");
        assertThat(results.get(1).message()).contains("within 400 ms");
        assertThat(signature(results.get(1))).isEqualTo(signature(results.get(0)));
    }

    @Test
    void anIngredientThatAFindingNeedsIsLeftOutAndNamed() {
        List<RuleResult> results = run(
                faulty("a cut reply is reported as completed", () -> new SoundRuntime() {
                    @Override
                    TurnEnd told(TurnEnd end) {
                        return end.outcome() == Outcome.INCOMPLETE ? end.withOutcome(Outcome.COMPLETED) : end;
                    }
                }),
                "TERM-105",
                "HIST-180");

        assertThat(results).extracting(RuleResult::status).containsExactly(Status.FAILED, Status.PASSED);
        assertThat(results.get(1).message()).contains("not tried: mishap a reply cut at the token limit");
    }

    @Test
    void theSameFailureIsNotShrunkAgain() {
        List<RuleResult> results = run(SmallAgents.with(Defect.NEVER_CALLS_THE_MODEL_AGAIN), "HIST-101", "HIST-180");

        assertThat(signature(results.get(1))).isEqualTo(signature(results.get(0)));
    }

    @Test
    void anotherDefectIsStillFound() {
        List<RuleResult> results =
                run(SmallAgents.with(Defect.STEP_LIMIT_SUCCEEDS, Defect.DROPS_BLANK_PIECES), "TERM-108", "HIST-180");

        assertThat(signature(results.get(1))).contains("the stream shape").isNotEqualTo(signature(results.get(0)));
    }

    private static Fixture faulty(String defect, Supplier<SoundRuntime> runtime) {
        return RuntimeFaults.fault(defect, runtime).fixture().get();
    }

    private static String signature(RuleResult result) {
        return result.evidence().diagnosis().orElseThrow().signature();
    }

    private static List<RuleResult> run(Fixture fixture, String... ids) {
        Settings settings = Settings.DEFAULT.withEffort(Effort.QUICK).withTimeout(RuntimeFaults.BRIEF);
        try (Check check = Check.open(fixture, settings)) {
            return RuleInfo.allIn(RuntimeContract.class).stream()
                    .filter(rule -> List.of(ids).contains(rule.id()))
                    .sorted(RuleInfo.RUNNING_ORDER)
                    .map(check::run)
                    .toList();
        }
    }
}
