package dev.turnproof.tck.internal.explorer.race;

import static dev.turnproof.tck.internal.harness.instance.Via.CHILD;
import static dev.turnproof.tck.internal.harness.instance.Via.FIRST;
import static dev.turnproof.tck.internal.harness.instance.Via.OTHER_CHILD;
import static dev.turnproof.tck.internal.harness.instance.Via.SECOND;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.pipe.CommandFixture;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Who takes part in a race.
 *
 * @param across "threads", "instances" or "processes"
 * @param lanes the instance that each lane uses; at least two
 */
public record Lineup(String across, List<Via> lanes) {
    /** Every way of racing that the subject claims to stand. With none the rule is not applicable. */
    public static List<Lineup> all(Trial trial) {
        Claims claims = trial.claims();
        boolean threads = claims.has(Capability.CONCURRENT);
        var all = new ArrayList<Lineup>();
        if (threads) {
            all.add(new Lineup("threads", List.of(FIRST, FIRST, FIRST, FIRST)));
        }
        if (isCommand(trial)) {
            if (claims.has(Capability.MULTI_PROCESS)) {
                // Two processes meet in a narrow window more often than three that wait for a core.
                all.add(new Lineup("processes", List.of(FIRST, SECOND)));
                all.add(new Lineup("processes", List.of(FIRST, SECOND, OTHER_CHILD)));
            }
        } else if (claims.has(Capability.SHARED)) {
            all.add(new Lineup("instances", threads ? List.of(FIRST, SECOND, FIRST, SECOND) : List.of(FIRST, SECOND)));
            if (claims.has(Capability.MULTI_PROCESS)) {
                all.add(new Lineup("processes", threads ? List.of(FIRST, CHILD, CHILD) : List.of(FIRST, CHILD)));
            }
        }
        if (all.isEmpty()) {
            throw Undecided.notApplicable("the subject claims neither CONCURRENT nor SHARED");
        }
        return all;
    }

    /** How often one rule races. A command's windows are narrow beside its round trips, so it gets more. */
    public static Rounds rounds(Trial trial) {
        int scale = isCommand(trial) ? 3 : 1;
        return new Rounds(
                trial.effort().pick(3, 30, 300),
                scale * trial.effort().pick(12, 120, 3_000),
                Duration.ofMillis((long) scale * trial.effort().pick(60, 220, 5_000)));
    }

    private static boolean isCommand(Trial trial) {
        return trial.subject().fixture() instanceof CommandFixture;
    }
}
