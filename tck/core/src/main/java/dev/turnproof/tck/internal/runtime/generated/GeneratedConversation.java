package dev.turnproof.tck.internal.runtime.generated;

import dev.turnproof.tck.internal.explorer.ingredient.Interlude;
import dev.turnproof.tck.internal.explorer.ingredient.Mix;
import dev.turnproof.tck.internal.explorer.plan.Lane;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.Execution;
import dev.turnproof.tck.internal.explorer.run.Operation;
import dev.turnproof.tck.internal.explorer.run.Played;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** Several sessions that are each brought to a point, so that one restart or kill strikes them all. */
final class GeneratedConversation {
    private final Execution<Integer, ConversationCall, Observation> execution;
    private final Random random;
    private Via via = Via.FIRST;
    private int numbers;

    GeneratedConversation(Execution<Integer, ConversationCall, Observation> execution, Random random) {
        this.execution = execution;
        this.random = random;
    }

    /**
     * @param atThePoint what happens once every turn is at its point
     * @param afterwards what happens once they have ended
     */
    void play(RuntimeProbe probe, List<Mix> mixes, Interlude atThePoint, Interlude afterwards) {
        List<SessionPart> parts = IntStream.range(0, mixes.size())
                .mapToObj(at -> new SessionPart(this, probe, at + 1, mixes.get(at)))
                .toList();
        via = atThePoint.first();
        parts.forEach(SessionPart::approach);
        happen(atThePoint);
        via = afterwards == Interlude.KILL ? afterwards.first() : Via.FIRST;
        parts.forEach(part -> part.strike(atThePoint != Interlude.NOTHING));
        happen(afterwards);
        parts.forEach(part -> part.conclude(afterwards != Interlude.NOTHING));
    }

    private void happen(Interlude interlude) {
        Via next = interlude.<ConversationCall>happen(via, execution::play);
        via = next == Via.CHILD ? Via.FIRST : next;
    }

    Observation.Posture play(Via through, ConversationCall call) {
        return execution.send(through, call).posture();
    }

    /** The first call goes through the usual instance. */
    Observation.Posture together(ConversationCall one, Via through, ConversationCall other) {
        execution.play(new Move.Overlap<>(
                List.of(
                        new Lane<>(via, List.of(one.racing()), false),
                        new Lane<>(through, List.of(other.racing()), false)),
                Optional.empty()));
        List<Played<ConversationCall, Observation>> history = execution.history();
        List<Operation<ConversationCall, Observation>> made =
                history.get(history.size() - 1).operations();
        return Objects.requireNonNull(made.get(made.size() - 1).reply()).posture();
    }

    Via via() {
        return via;
    }

    Random random() {
        return random;
    }

    int nextNumber() {
        return ++numbers;
    }
}
