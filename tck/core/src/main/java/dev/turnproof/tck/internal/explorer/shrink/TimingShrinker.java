package dev.turnproof.tck.internal.explorer.shrink;

import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.Played;
import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Finds out whether a failure needs the luck that it first had, and shrinks what it can of one that does. */
record TimingShrinker<C, R>(Spec<?, C, R> spec, Replays<C, R> replays) {
    private static final int MOST_REPEATS = 40;

    /** The same calls one after another, in the order in which they ended. */
    boolean dropTiming() {
        var serial = new ArrayList<Move<C>>();
        for (Played<C, R> played : replays.failure().history()) {
            serial.addAll(played.serial());
            played.move().disruption().ifPresent(what -> serial.add(new Move.Disrupt<>(what)));
        }
        Object key = spec.key(replays.failure().culprit().call());
        List<Move<C>> reads = Move.sends(Via.FIRST, readsOf(key, serial));
        serial.addAll(reads);
        return replays.keepPlan(
                        Circumstances.without(serial, move -> move.disruption().isPresent()))
                || replays.keepPlan(laneByLane(key, reads, false))
                || replays.keepPlan(laneByLane(key, reads, true))
                || (serial.stream().anyMatch(move -> move.disruption().isPresent())
                        && (replays.keepPlan(Circumstances.restartsForKills(serial)) || replays.keepPlan(serial)));
    }

    /** A write that won the race may be refused in the order of the endings, so each lane also gets a turn of its own. */
    private List<Move<C>> laneByLane(Object key, List<Move<C>> reads, boolean lastFirst) {
        var plan = new ArrayList<Move<C>>();
        for (Move<C> move : replays.plan()) {
            if (move instanceof Move.Overlap<C> overlap) {
                var lanes = new ArrayList<>(overlap.lanes());
                if (lastFirst) {
                    Collections.reverse(lanes);
                }
                lanes.forEach(lane -> lane.calls().forEach(call -> {
                    plan.add(new Move.Send<>(lane.via(), call, true));
                    plan.addAll(spec.writes(call) && spec.key(call).equals(key) ? reads : List.of());
                }));
            } else if (move instanceof Move.Send<C>) {
                plan.add(move);
            }
        }
        return plan;
    }

    private List<C> readsOf(Object key, List<Move<C>> plan) {
        return plan.stream()
                .flatMap(move -> move.calls().stream())
                .filter(call -> !spec.writes(call) && spec.key(call).equals(key))
                .distinct()
                .toList();
    }

    /** A pass proves little here, so the only needs named are those that the plan without timing has shown. */
    Shrunk<C, R> shrinkByRepeating() {
        dropDisruptionsOfARace();
        List<Need> timing = Circumstances.of(replays.failure()).stream()
                .filter(need -> need.sort() != Need.Sort.INSTANCES)
                .toList();
        boolean measured = replays.hasTime();
        boolean kills = timing.stream().anyMatch(need -> need.sort() == Need.Sort.DISRUPTION);
        replays.repeatUpTo(MOST_REPEATS);
        if (!kills && replays.keepPlan(replays.plan())) {
            replays.repeatUpTo(MOST_REPEATS / 4);
            Reduction.fewest(replays.plan(), replays::keepPlan);
            dropLanes();
        }
        return new Shrunk<>(replays.failure(), measured ? timing : List.of(), measured ? List.of() : timing);
    }

    /** Calls that race while they wait for a kill can go wrong without it. */
    private void dropDisruptionsOfARace() {
        List<Move<C>> calm = Circumstances.without(replays.plan(), move -> move instanceof Move.Disrupt<C>).stream()
                .map(move -> move instanceof Move.Overlap<C> overlap
                        ? new Move.Overlap<>(overlap.lanes(), Optional.empty())
                        : move)
                .toList();
        if (calm.stream().anyMatch(move -> move instanceof Move.Overlap<C> overlap && !overlap.isRepeatable())) {
            replays.repeatUpTo(MOST_REPEATS / 8);
            replays.keepIfChanged(calm);
        }
    }

    private void dropLanes() {
        List<Move<C>> plan = replays.plan();
        for (int i = 0; i < plan.size(); i++) {
            int place = i;
            if (plan.get(place) instanceof Move.Overlap<C> overlap) {
                Reduction.fewest(overlap.lanes(), lanes -> {
                    var fewer = new ArrayList<>(plan);
                    fewer.set(place, new Move.Overlap<>(lanes, overlap.disruption()));
                    return lanes.size() > 1 && replays.keepPlan(fewer);
                });
            }
        }
    }
}
