package dev.turnproof.tck.internal.explorer.ingredient;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.ArrayList;
import java.util.List;

/**
 * Who takes part in a race.
 *
 * @param across such as "threads" or "processes"
 * @param lanes the instance that each lane uses; at least two
 */
public record Lineup(String across, List<Via> lanes) {
    /** Every way of racing that the subject claims to stand. With none the rule is not applicable. */
    public static Ingredient<Lineup> all(Trial trial) {
        Claims claims = trial.claims();
        boolean threads = claims.has(Capability.CONCURRENT);
        var all = new ArrayList<Lineup>();
        if (threads) {
            all.add(new Lineup("threads", List.of(Via.FIRST, Via.FIRST, Via.FIRST, Via.FIRST)));
        }
        if (Budgets.isCommand(trial)) {
            if (claims.has(Capability.MULTI_PROCESS)) {
                // Two processes meet in a narrow window more often than three that wait for a core.
                all.add(new Lineup("two processes", List.of(Via.FIRST, Via.SECOND)));
                all.add(new Lineup("three processes", List.of(Via.FIRST, Via.SECOND, Via.OTHER_CHILD)));
            }
        } else if (claims.has(Capability.SHARED)) {
            all.add(new Lineup(
                    "instances",
                    threads ? List.of(Via.FIRST, Via.SECOND, Via.FIRST, Via.SECOND) : List.of(Via.FIRST, Via.SECOND)));
            if (claims.has(Capability.MULTI_PROCESS)) {
                all.add(new Lineup(
                        "processes",
                        threads ? List.of(Via.FIRST, Via.CHILD, Via.CHILD) : List.of(Via.FIRST, Via.CHILD)));
            }
        }
        if (all.isEmpty()) {
            throw Undecided.notApplicable("the subject claims neither CONCURRENT nor SHARED");
        }
        return Ingredient.of("race across", all);
    }

    @Override
    public String toString() {
        return across;
    }
}
