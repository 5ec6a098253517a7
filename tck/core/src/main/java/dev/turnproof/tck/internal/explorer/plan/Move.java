package dev.turnproof.tck.internal.explorer.plan;

import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * One step of a plan.
 *
 * @param <C> a call, in a form that stays meaningful when other moves are left out
 */
public sealed interface Move<C> {
    List<C> calls();

    /** This move with each call and each instance exchanged. */
    Move<C> map(UnaryOperator<C> call, UnaryOperator<Via> via);

    default Optional<Disruption> disruption() {
        return Optional.empty();
    }

    static <C> List<Move<C>> sends(Via via, List<C> calls) {
        return calls.stream().<Move<C>>map(call -> new Send<>(via, call, true)).toList();
    }

    /** @param judged false where the spec has no say, as on a damaged record */
    record Send<C>(Via via, C call, boolean judged) implements Move<C> {
        @Override
        public List<C> calls() {
            return List.of(call);
        }

        @Override
        public Move<C> map(UnaryOperator<C> change, UnaryOperator<Via> instead) {
            return new Send<>(instead.apply(via), change.apply(call), judged);
        }
    }

    /** Between two calls. */
    record Disrupt<C>(Disruption what) implements Move<C> {
        @Override
        public List<C> calls() {
            return List.of();
        }

        @Override
        public Move<C> map(UnaryOperator<C> call, UnaryOperator<Via> via) {
            return new Disrupt<>(what.through(via));
        }

        @Override
        public Optional<Disruption> disruption() {
            return Optional.of(what);
        }
    }

    /**
     * Lanes that start together.
     *
     * @param disruption strikes while the first lane writes. A kill aims at the calls that are of the kind of that
     *     lane's last one.
     */
    record Overlap<C>(List<Lane<C>> lanes, Optional<Disruption> disruption) implements Move<C> {
        public Overlap {
            lanes = List.copyOf(lanes);
        }

        @Override
        public List<C> calls() {
            return lanes.stream().flatMap(lane -> lane.calls().stream()).toList();
        }

        @Override
        public Move<C> map(UnaryOperator<C> call, UnaryOperator<Via> via) {
            return new Overlap<>(
                    lanes.stream()
                            .map(lane -> new Lane<>(
                                    via.apply(lane.via()),
                                    lane.calls().stream().map(call).toList(),
                                    lane.repeats()))
                            .toList(),
                    disruption.map(what -> what.through(via)));
        }

        /** Whether its outcome is the same every time: one lane, and nothing real that strikes it. */
        public boolean isRepeatable() {
            return lanes.size() <= 1
                    && disruption.map(what -> what.kind().isSimulated()).orElse(true);
        }
    }
}
