package dev.turnproof.tck.internal.explorer.run;

import dev.turnproof.tck.internal.explorer.spec.Spec;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Every state that one key may be in, given its history. Calls are put in each order that keeps their real-time order
 * and explains every reply, by a search that visits no position twice.
 *
 * @param pending the calls of unknown outcome, which may still take effect
 */
record Knowledge<S, C, R>(List<Operation<C, R>> pending, List<Position<S>> positions) {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    /** @param done which calls have taken effect; the pending ones are numbered first */
    record Position<S>(BitSet done, S state) {}

    /** The knowledge after some calls, or the call that even the best order cannot explain and where that had got to. */
    record Outcome<S, C, R>(@Nullable Knowledge<S, C, R> knowledge, Operation<C, R> culprit, S state) {}

    static <S, C, R> Knowledge<S, C, R> of(S state) {
        return new Knowledge<>(List.of(), List.of(new Position<>(new BitSet(), state)));
    }

    S anyState() {
        return positions.get(0).state();
    }

    boolean hasOneState() {
        return positions.stream().skip(1).allMatch(other -> other.state().equals(anyState()));
    }

    /** @param settled whether a call of unknown outcome can no longer take effect afterwards */
    Outcome<S, C, R> after(Spec<S, C, R> spec, List<Operation<C, R>> calls, boolean settled) {
        Operation<C, R> first = calls.get(0);
        R reply = first.reply();
        if (calls.size() == 1 && reply != null && pending.isEmpty() && positions.size() == 1) {
            // The usual case, in which no state has to be hashed.
            Optional<S> next = spec.step(anyState(), first.call(), reply);
            return new Outcome<>(next.map(Knowledge::<S, C, R>of).orElse(null), first, anyState());
        }
        var history = new ArrayList<>(pending);
        calls.stream().sorted(Comparator.comparingLong(Operation::start)).forEach(history::add);
        return search(spec, history, settled);
    }

    private Outcome<S, C, R> search(Spec<S, C, R> spec, List<Operation<C, R>> history, boolean settled) {
        var answered = new BitSet();
        IntStream.range(0, history.size())
                .filter(i -> history.get(i).reply() != null)
                .forEach(answered::set);
        var time = new Rounds(1, Integer.MAX_VALUE, PATIENCE);
        var open = new ArrayDeque<>(positions);
        var seen = new HashSet<>(positions);
        var ends = new ArrayList<Position<S>>();
        Position<S> best = positions.get(0);
        while (!open.isEmpty()) {
            if (!time.next()) {
                throw Undecided.inconclusive("The history of " + Show.count(history.size(), "call")
                        + " could not be decided within " + Show.duration(PATIENCE) + ".");
            }
            Position<S> position = open.pop();
            int left = due(answered, position).cardinality();
            best = left < due(answered, best).cardinality() ? position : best;
            if (left == 0) {
                ends.add(position);
            }
            if (left > 0 || settled) {
                successors(spec, history, position).stream().filter(seen::add).forEach(open::push);
            }
        }
        Operation<C, R> culprit = due(answered, best).stream()
                .mapToObj(history::get)
                .min(Comparator.comparingLong(Operation::end))
                .orElse(history.get(0));
        return new Outcome<>(ends.isEmpty() ? null : carryOver(history, ends, settled), culprit, best.state());
    }

    private static BitSet due(BitSet answered, Position<?> position) {
        var due = (BitSet) answered.clone();
        due.andNot(position.done());
        return due;
    }

    private List<Position<S>> successors(Spec<S, C, R> spec, List<Operation<C, R>> history, Position<S> from) {
        var successors = new ArrayList<Position<S>>();
        var unknown = new ArrayList<C>();
        long horizon = Long.MAX_VALUE;
        BitSet done = from.done();
        for (int i = done.nextClearBit(0);
                i < history.size() && history.get(i).start() <= horizon;
                i = done.nextClearBit(i + 1)) {
            Operation<C, R> call = history.get(i);
            horizon = Math.min(horizon, call.deadline());
            R reply = call.reply();
            Optional<S> next = Optional.empty();
            if (reply != null) {
                next = spec.step(from.state(), call.call(), reply);
            } else if (!unknown.contains(call.call())) {
                // Of equal calls, as retries are, it does not matter which takes effect first.
                unknown.add(call.call());
                next = Optional.of(spec.stepUnseen(from.state(), call.call()))
                        .filter(state -> !state.equals(from.state()));
            }
            if (next.isPresent()) {
                var taken = (BitSet) done.clone();
                taken.set(i);
                successors.add(new Position<>(taken, next.get()));
            }
        }
        return successors;
    }

    private Knowledge<S, C, R> carryOver(List<Operation<C, R>> history, List<Position<S>> ends, boolean settled) {
        List<Integer> open = IntStream.range(0, history.size())
                .filter(i -> !settled
                        && history.get(i).reply() == null
                        && !ends.stream().allMatch(end -> end.done().get(i)))
                .boxed()
                .toList();
        var kept = new LinkedHashSet<Position<S>>();
        for (Position<S> end : ends) {
            var done = new BitSet();
            IntStream.range(0, open.size())
                    .filter(i -> end.done().get(open.get(i)))
                    .forEach(done::set);
            kept.add(new Position<>(done, end.state()));
        }
        return new Knowledge<>(open.stream().map(history::get).toList(), List.copyOf(kept));
    }
}
