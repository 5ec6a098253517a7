package dev.turnproof.selftest.runtime;

import static dev.turnproof.selftest.runtime.agent.Habit.ADDS_A_SYSTEM_PROMPT;
import static dev.turnproof.selftest.runtime.agent.Habit.CANCELS_ONLY_ITS_OWN;
import static dev.turnproof.selftest.runtime.agent.Habit.DROPS_TOOL_EXCHANGES;
import static dev.turnproof.selftest.runtime.agent.Habit.ECHOES_A_REUSED_ID;
import static dev.turnproof.selftest.runtime.agent.Habit.GOES_ON_AFTER_A_DENIAL;
import static dev.turnproof.selftest.runtime.agent.Habit.HAS_NO_DELETE;
import static dev.turnproof.selftest.runtime.agent.Habit.HAS_NO_READ;
import static dev.turnproof.selftest.runtime.agent.Habit.JOINS_REPLIES;
import static dev.turnproof.selftest.runtime.agent.Habit.KEEPS_A_WINDOW;
import static dev.turnproof.selftest.runtime.agent.Habit.QUEUES;
import static dev.turnproof.selftest.runtime.agent.Habit.REPLACES_A_WAITING_TURN;
import static dev.turnproof.selftest.runtime.agent.Habit.RETRIES_THE_MODEL;
import static dev.turnproof.selftest.runtime.agent.Habit.ROLLS_BACK;
import static dev.turnproof.selftest.runtime.agent.Habit.RUNS_LOOKUPS_SIDE_BY_SIDE;
import static dev.turnproof.selftest.runtime.agent.Habit.SUMMARISES;
import static dev.turnproof.selftest.runtime.agent.Habit.THROWS;
import static dev.turnproof.selftest.runtime.agent.Habit.WRAPS_RESULTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.selftest.runtime.agent.Habit;
import dev.turnproof.selftest.runtime.agent.SmallAgents;
import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runtimes that differ from the reference engine in every way that is allowed conform, and the report says how. */
class HonestDesignsTest {
    static Stream<Arguments> conforms() {
        return Stream.of(
                design("ends a turn on a denial"),
                design("queues a prompt", QUEUES, JOINS_REPLIES, RUNS_LOOKUPS_SIDE_BY_SIDE, ECHOES_A_REUSED_ID),
                design("rolls back the prompt", ROLLS_BACK, THROWS, RETRIES_THE_MODEL, REPLACES_A_WAITING_TURN),
                design("keeps a window", KEEPS_A_WINDOW, ADDS_A_SYSTEM_PROMPT, WRAPS_RESULTS, GOES_ON_AFTER_A_DENIAL),
                design("sums up earlier history", SUMMARISES, DROPS_TOOL_EXCHANGES, CANCELS_ONLY_ITS_OWN),
                design(
                        "has no read",
                        HAS_NO_READ,
                        HAS_NO_DELETE,
                        CANCELS_ONLY_ITS_OWN,
                        GOES_ON_AFTER_A_DENIAL,
                        QUEUES));
    }

    private static Arguments design(String reported, Habit... habits) {
        return Arguments.of(reported, habits);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void conforms(String reported, Habit[] habits) {
        var settings = Settings.DEFAULT.withEffort(Effort.QUICK);
        try (Check check = Check.open(SmallAgents.with(habits), settings)) {
            List<RuleResult> results = RuleInfo.allIn(RuntimeContract.class).stream()
                    .map(check::run)
                    .toList();

            assertThat(results.stream()
                            .filter(result ->
                                    result.status() != Status.PASSED && result.status() != Status.NOT_APPLICABLE)
                            .map(RuleResult::message))
                    .isEmpty();
            assertThat(results).anyMatch(result -> result.message().contains(reported));
        }
    }
}
