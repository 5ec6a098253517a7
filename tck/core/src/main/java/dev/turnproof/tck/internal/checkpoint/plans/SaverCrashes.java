package dev.turnproof.tck.internal.checkpoint.plans;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.checkpoint.call.SaverCall;
import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.ingredient.Crossing;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Lane;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Kills a saver's process, or the backend behind it. */
public record SaverCrashes(SaverProbe probe) {
    private static final int TRIES_TO_HIT = 5;
    private static final int WRITES_INTO_AN_OUTAGE = 40;
    private static final Ingredient<SaverCall.Verb> WRITE =
            Ingredient.of("write", List.of(SaverCall.Verb.PUT, SaverCall.Verb.REPLACE, SaverCall.Verb.RELEASE));
    private static final Ingredient<Boolean> READS_FIRST = Ingredient.of("then a read first", List.of(true, false));

    public SaverCrashes(Trial trial) {
        this(new SaverProbe(trial));
    }

    /** Each kind of write, on a thread of its own. */
    public static void writeEveryWay(SaverProbe saver) {
        WRITE.values().forEach(verb -> saver.play(saver.thread().writes(verb, 2, UnaryOperator.identity())));
    }

    public void killDuringWrites() {
        probe.steps().requireKills();
        Trial trial = probe.trial();
        Crossing.repeated(
                        trial,
                        Budgets.kill(trial),
                        "kill",
                        List.of(WRITE, probe.sizes(Thresholds.SMALL, Thresholds.COLUMN, Thresholds.ITEM), READS_FIRST))
                .forEach(mix -> probe.afresh(saver -> {
                    ThreadCalls thread = saver.thread();
                    saver.via(Via.CHILD).play(saver.thread().put(), thread.put());
                    List<SaverCall> writes =
                            thread.writes(mix.get(WRITE), TRIES_TO_HIT, saver.filling(mix.get(Thresholds.SIZE)));
                    saver.steps().killDuring(writes);
                    saver.via(Via.FIRST).play(mix.get(READS_FIRST) ? thread.list() : thread.put(), thread.put());
                    saver.readBackTwice();
                }));
    }

    public void outageBetweenCalls() {
        probe.steps().requireOutages();
        // Written by an earlier instance, so that no cache can answer for it.
        ThreadCalls unread = probe.thread();
        probe.play(unread.put());
        probe.steps().restartIfDurable();
        writeEveryWay(probe);
        var during = new ArrayList<>(List.of(unread.latest(), unread.list()));
        for (SaverCall.Verb verb : WRITE.values()) {
            List<SaverCall> writes = probe.thread().writes(verb, 1, UnaryOperator.identity());
            probe.play(writes.subList(0, writes.size() - 1));
            during.add(writes.get(writes.size() - 1));
        }
        probe.steps().disrupt(Disruption.STOP_BACKEND);
        probe.steps().sendInOutage(during);
        recover(probe);
    }

    /** Every kind of write is under way, or one of them where the saver takes one call at a time. */
    public void outageDuringWrites() {
        probe.steps().requireOutages();
        Trial trial = probe.trial();
        boolean concurrent = trial.claims().has(Capability.CONCURRENT);
        Ingredient<Thresholds.Size> sizes = probe.sizes(Thresholds.SMALL, Thresholds.PAGES);
        Crossing.repeated(trial, Budgets.outage(trial), "outage", concurrent ? List.of(sizes) : List.of(sizes, WRITE))
                .forEach(mix -> probe.afresh(saver -> {
                    var lanes = new ArrayList<Lane<SaverCall>>();
                    for (SaverCall.Verb verb : concurrent ? WRITE.values() : List.of(mix.get(WRITE))) {
                        ThreadCalls thread = saver.thread();
                        saver.play(thread.put());
                        lanes.add(new Lane<>(
                                Via.FIRST,
                                thread.writes(verb, WRITES_INTO_AN_OUTAGE, saver.filling(mix.get(sizes))),
                                false));
                    }
                    saver.steps().together(lanes, Disruption.STOP_BACKEND);
                    recover(saver);
                }));
    }

    private static void recover(SaverProbe saver) {
        saver.steps().disrupt(Disruption.START_BACKEND);
        saver.play(saver.thread().put());
        saver.readBackTwice();
    }
}
