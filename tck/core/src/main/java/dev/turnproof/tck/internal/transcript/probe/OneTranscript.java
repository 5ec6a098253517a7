package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.message.Message;
import dev.turnproof.tck.internal.explorer.race.Behaviour;
import dev.turnproof.tck.internal.transcript.call.Call;
import dev.turnproof.tck.internal.transcript.call.Reply;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import java.util.List;
import java.util.Optional;

/**
 * How one transcript behaves when calls come one at a time. A version is the store's own number, so the model knows
 * only whether the transcript has been written since the race began, when all lanes read it.
 */
final class OneTranscript implements Behaviour<OneTranscript.State, Call, Reply> {
    record State(List<Message> messages, boolean written) {}

    private final State initial;

    OneTranscript(List<Entry> before) {
        this.initial = new State(Comparison.messages(before), false);
    }

    @Override
    public State initial() {
        return initial;
    }

    @Override
    public Optional<State> step(State state, Call call, Reply reply) {
        boolean possible = switch (call.action()) {
            case LOAD -> Comparison.messages(reply.entries()).equals(state.messages());
            case SAVE_IF -> reply.isAccepted() != state.written();
            default -> true;
        };
        return possible ? Optional.of(stepUnseen(state, call)) : Optional.empty();
    }

    @Override
    public State stepUnseen(State state, Call call) {
        List<Message> messages = Comparison.messages(call.entries());
        return switch (call.action()) {
            case SAVE, DELETE -> new State(messages, true);
            case SAVE_IF -> state.written() ? state : new State(messages, true);
            case APPEND -> new State(Samples.join(state.messages(), messages), true);
            default -> state;
        };
    }

    @Override
    public boolean changesNothing(Call call, Reply reply) {
        return call.action() == Action.LOAD || !reply.isAccepted();
    }
}
