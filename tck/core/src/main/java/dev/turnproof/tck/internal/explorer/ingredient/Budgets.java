package dev.turnproof.tck.internal.explorer.ingredient;

import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.pipe.CommandFixture;
import java.time.Duration;

/** How much each kind of search tries at quick, standard and thorough effort: at least, at most, and for how long. */
public final class Budgets {
    private Budgets() {}

    /** A command's windows are narrow beside its round trips, so it gets more. */
    public static Rounds race(Trial trial) {
        int scale = isCommand(trial) ? 3 : 1;
        Effort effort = trial.effort();
        return rounds(
                effort.pick(3, 30, 300), scale * effort.pick(12, 120, 3_000), scale * effort.pick(60, 200, 5_000));
    }

    /** For a race of every call against every other, of which each pair gets only a few rounds. */
    public static Rounds everyRace(Trial trial) {
        Effort effort = trial.effort();
        return rounds(
                effort.pick(2, 30, 300),
                effort.pick(6, 150, 3_000),
                effort.pick(20, isCommand(trial) ? 600 : 250, 10_000));
    }

    /** For every kind of write at several large sizes. */
    public static Rounds largeRace(Trial trial) {
        Effort effort = trial.effort();
        return rounds(
                effort.pick(1, 18, 100),
                effort.pick(2, 48, 500),
                effort.pick(0, isCommand(trial) ? 1_500 : 700, 20_000));
    }

    /** For races in which every round is slow, as with large records. */
    public static Rounds slowRace(Trial trial) {
        Effort effort = trial.effort();
        return rounds(effort.pick(1, 6, 40), effort.pick(2, 24, 200), effort.pick(0, 600, 10_000));
    }

    /** A JVM takes many times longer to come back than most commands do. */
    public static Rounds kill(Trial trial) {
        Effort effort = trial.effort();
        return isCommand(trial)
                ? rounds(effort.pick(2, 8, 40), effort.pick(4, 45, 400), effort.pick(300, 2_000, 20_000))
                : rounds(effort.pick(1, 5, 40), effort.pick(1, 12, 400), effort.pick(0, 700, 20_000));
    }

    /** Each costs a start of the backend. */
    public static Rounds outage(Trial trial) {
        Effort effort = trial.effort();
        return rounds(effort.pick(1, 1, 6), effort.pick(1, 4, 30), effort.pick(0, 1_500, 30_000));
    }

    /** For cases that come out the same every time. */
    public static Rounds crossing(Trial trial) {
        Effort effort = trial.effort();
        return rounds(effort.pick(3, 24, 200), effort.pick(3, 200, 5_000), effort.pick(0, 3_000, 60_000));
    }

    /** Counts sessions, of which several make one conversation. From standard effort on, every situation gets one. */
    public static Rounds conversation(Trial trial, int situations) {
        Effort effort = trial.effort();
        return rounds(
                effort.pick(8, situations, 8 * situations),
                effort.pick(8, 8 * situations, 5_000),
                effort.pick(0, 1_000, 30_000));
    }

    public static Rounds coldStart(Trial trial) {
        Effort effort = trial.effort();
        return rounds(1, effort.pick(2, 8, 60), effort.pick(200, 600, 10_000));
    }

    /** One defect can trip a hundred rules, so the later ones get less. */
    public static Rounds shrinking(Trial trial, Duration spentSoFar) {
        int forOne = trial.effort().pick(1_500, 5_000, 15_000);
        return rounds(50, Integer.MAX_VALUE, spentSoFar.toMillis() < 2L * forOne ? forOne : forOne / 8);
    }

    /** Even the tries that every budget for shrinking grants end here, since each may wait out a timeout. */
    public static Duration longestShrinking(Trial trial) {
        return Duration.ofMillis(trial.effort().pick(3_000, 8_000, 30_000));
    }

    private static Rounds rounds(int least, int most, int millis) {
        return new Rounds(least, most, Duration.ofMillis(millis));
    }

    static boolean isCommand(Trial trial) {
        return trial.subject().fixture() instanceof CommandFixture;
    }
}
