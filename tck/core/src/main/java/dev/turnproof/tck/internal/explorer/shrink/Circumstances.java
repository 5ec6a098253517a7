package dev.turnproof.tck.internal.explorer.shrink;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.Failure;
import dev.turnproof.tck.internal.explorer.run.Operation;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Takes the disruptions and further instances out of a case, as far as it still fails, and names those that stay. */
record Circumstances<C, R>(Trial trial, Replays<C, R> replays) {
    /** No disruption, then a restart for a kill, and one instance for several. */
    void soften() {
        replays.keepIfChanged(without(replays.plan(), move -> move instanceof Move.Disrupt<C>));
        replays.keepIfChanged(replays.plan().stream()
                .flatMap(move -> move instanceof Move.Overlap<C> cut
                        ? Move.sends(Via.FIRST, cut.calls()).stream()
                        : Stream.of(move))
                .toList());
        if (trial.claims().has(Capability.DURABLE)) {
            replays.keepIfChanged(restartsForKills(replays.plan()));
        }
        if (replays.plan().stream().noneMatch(Circumstances::isKill)) {
            replays.keepIfChanged(through(via -> Via.FIRST));
            if (trial.claims().has(Capability.SHARED)) {
                replays.keepIfChanged(through(via -> via == Via.FIRST ? via : Via.SECOND));
            }
        }
    }

    private static boolean isKill(Move<?> move) {
        return move.disruption()
                .filter(what -> what.kind() == Disruption.Kind.KILL)
                .isPresent();
    }

    static <C> List<Move<C>> restartsForKills(List<Move<C>> plan) {
        return plan.stream()
                .map(move -> move instanceof Move.Disrupt<C> disrupt
                                && disrupt.what().kind() != Disruption.Kind.CLOSE
                        ? new Move.Disrupt<C>(Disruption.RESTART)
                        : move)
                .map(move -> move.map(UnaryOperator.identity(), via -> via == Via.CHILD ? Via.FIRST : via))
                .toList();
    }

    private List<Move<C>> through(UnaryOperator<Via> instead) {
        return replays.plan().stream()
                .map(move -> move.map(UnaryOperator.identity(), instead))
                .toList();
    }

    static <C> List<Move<C>> without(List<Move<C>> plan, Predicate<Move<C>> unwanted) {
        return plan.stream().filter(unwanted.negate()).toList();
    }

    /** The disruptions, overlaps and instances in a case. */
    static <C, R> List<Need> of(Failure<C, R> failure) {
        var needs = new LinkedHashSet<Need>();
        for (Move<C> move : failure.plan()) {
            boolean during = move instanceof Move.Overlap<C>;
            move.disruption()
                    .filter(what -> what.kind() != Disruption.Kind.START_BACKEND)
                    .ifPresent(what -> needs.add(new Need(
                            Need.Sort.DISRUPTION,
                            what.kind().toString(),
                            what.kind() + (during ? " during a write" : ""))));
            if (during && move.disruption().isEmpty()) {
                needs.add(new Need(Need.Sort.OVERLAP, "calls at the same time"));
            }
        }
        if (needs.stream()
                .anyMatch(need -> !need.key().equals(Disruption.Kind.RESTART.toString())
                        && need.sort() == Need.Sort.DISRUPTION)) {
            needs.removeIf(need -> need.sort() == Need.Sort.OVERLAP
                    || (failure.dependsOnTiming() && need.key().equals(Disruption.Kind.RESTART.toString())));
        }
        long instances = failure.history().stream()
                .flatMap(played -> played.operations().stream())
                .map(Operation::via)
                .distinct()
                .count();
        if (instances > 1 && failure.plan().stream().noneMatch(Circumstances::isKill)) {
            needs.add(new Need(Need.Sort.INSTANCES, "two instances"));
        }
        return List.copyOf(needs);
    }
}
