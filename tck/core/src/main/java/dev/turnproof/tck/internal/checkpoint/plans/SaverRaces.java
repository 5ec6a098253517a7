package dev.turnproof.tck.internal.checkpoint.plans;

import dev.turnproof.tck.internal.checkpoint.call.SaverCall;
import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.ingredient.Crossing;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Lineup;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.explorer.plan.Lane;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Lets calls overlap. Nobody reads a thread while two write it: a saver that orders rows by a sequence may show the later
 * one first, and has lost nothing.
 */
public record SaverRaces(SaverProbe probe) {
    /** Each further writer multiplies the orders that the checker has to keep. */
    private static final int MOST_WRITERS = 3;

    private static final Ingredient<Boolean> STARTED = Ingredient.of("on a thread in use", List.of(false, true));

    /** The calls of the lane with this number. Every lane is given the same thread. */
    @FunctionalInterface
    public interface LaneCalls {
        List<SaverCall> of(int lane, ThreadCalls shared, SaverProbe saver);
    }

    public SaverRaces(Trial trial) {
        this(new SaverProbe(trial));
    }

    public void race(LaneCalls calls) {
        Trial trial = probe.trial();
        Ingredient<Lineup> lineups = Lineup.all(trial);
        Crossing.repeated(
                        trial,
                        Budgets.race(trial),
                        "race",
                        List.of(lineups, probe.sizes(Thresholds.SMALL, Thresholds.COLUMN), STARTED))
                .forEach(mix -> probe.afresh(saver -> {
                    ThreadCalls shared = saver.thread();
                    saver.play(shared.puts(mix.get(STARTED) ? 2 : 0));
                    List<Via> instances = mix.get(lineups).lanes();
                    saver.steps()
                            .together(
                                    IntStream.range(0, Math.min(MOST_WRITERS, instances.size()))
                                            .mapToObj(lane -> lane(
                                                    instances.get(lane),
                                                    calls.of(lane, shared, saver).stream()
                                                            .map(saver.filling(mix.get(Thresholds.SIZE)))
                                                            .toList()))
                                            .toList(),
                                    null);
                    saver.readBack();
                }));
    }

    /** A reader goes on until the writers are done. */
    private static Lane<SaverCall> lane(Via via, List<SaverCall> calls) {
        return new Lane<>(via, calls, calls.stream().noneMatch(SaverCall::writes));
    }
}
