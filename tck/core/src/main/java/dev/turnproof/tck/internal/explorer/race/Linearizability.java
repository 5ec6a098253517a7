package dev.turnproof.tck.internal.explorer.race;

import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/**
 * Decides whether the calls on one key can be put in an order that keeps their real-time order and explains every
 * reply. It is a depth-first search over which calls have taken effect, and visits no position twice.
 */
public final class Linearizability<S, C, R> {
    /**
     * Why there is no such order.
     *
     * @param history by start, without the reads and refusals that do not matter
     * @param culprit the call that even the best order cannot explain
     * @param state where that order had got to
     */
    public record Impossible<S, C, R>(List<Operation<C, R>> history, Operation<C, R> culprit, S state) {}

    private record Position<S>(BitSet done, S state, int answered) {}

    private static final Duration SHRINKING = Duration.ofMillis(500);

    private final Behaviour<S, C, R> behaviour;
    private final Duration budget;

    public Linearizability(Behaviour<S, C, R> behaviour, Duration budget) {
        this.behaviour = behaviour;
        this.budget = budget;
    }

    /** @throws Undecided if the budget runs out first */
    public Optional<Impossible<S, C, R>> check(List<Operation<C, R>> history) {
        var byStart = new ArrayList<>(history);
        byStart.sort(Comparator.comparingLong(Operation::start));
        return search(byStart).map(this::shrink);
    }

    private Optional<Impossible<S, C, R>> search(List<Operation<C, R>> history) {
        long answered = history.stream().filter(call -> call.reply() != null).count();
        var time = new Rounds(1, Integer.MAX_VALUE, budget);
        var best = new Position<>(new BitSet(), behaviour.initial(), 0);
        var open = new ArrayDeque<>(List.of(best));
        var seen = new HashSet<Position<S>>();
        while (!open.isEmpty()) {
            Position<S> position = open.pop();
            if (position.answered() == answered) {
                return Optional.empty();
            }
            if (!time.next()) {
                throw Undecided.inconclusive("The history of " + Show.count(history.size(), "call")
                        + " could not be decided within " + Show.duration(budget) + ".");
            }
            if (position.answered() > best.answered()) {
                best = position;
            }
            for (Position<S> next : successors(history, position)) {
                if (seen.add(next)) {
                    open.push(next);
                }
            }
        }
        return Optional.of(new Impossible<>(history, firstDue(history, best.done()), best.state()));
    }

    private List<Position<S>> successors(List<Operation<C, R>> history, Position<S> from) {
        var successors = new ArrayList<Position<S>>();
        long horizon = Long.MAX_VALUE;
        BitSet done = from.done();
        for (int i = done.nextClearBit(0); i < history.size(); i = done.nextClearBit(i + 1)) {
            Operation<C, R> call = history.get(i);
            if (call.start() > horizon) {
                break;
            }
            horizon = Math.min(horizon, call.deadline());
            R reply = call.reply();
            Optional<S> next = reply == null
                    ? Optional.of(behaviour.stepUnseen(from.state(), call.call()))
                            .filter(state -> !state.equals(from.state()))
                    : behaviour.step(from.state(), call.call(), reply);
            if (next.isPresent()) {
                var taken = (BitSet) done.clone();
                taken.set(i);
                successors.add(new Position<>(taken, next.get(), from.answered() + (reply == null ? 0 : 1)));
            }
        }
        return successors;
    }

    private Operation<C, R> firstDue(List<Operation<C, R>> history, BitSet done) {
        Operation<C, R> first = history.get(done.nextClearBit(0));
        for (int i = done.nextClearBit(0); i < history.size(); i = done.nextClearBit(i + 1)) {
            if (history.get(i).deadline() < first.deadline()) {
                first = history.get(i);
            }
        }
        return first;
    }

    private Impossible<S, C, R> shrink(Impossible<S, C, R> whole) {
        Impossible<S, C, R> smallest = whole;
        var time = new Rounds(0, Integer.MAX_VALUE, SHRINKING);
        for (int i = whole.history().size() - 1; i >= 0 && time.next(); i--) {
            Operation<C, R> call = smallest.history().get(i);
            R reply = call.reply();
            if (reply != null && behaviour.changesNothing(call.call(), reply)) {
                var fewer = new ArrayList<>(smallest.history());
                fewer.remove(i);
                smallest = search(fewer).orElse(smallest);
            }
        }
        return smallest;
    }
}
