package dev.turnproof.tck.internal.store.model;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.store.call.Call;
import dev.turnproof.tck.internal.store.call.Reply;
import java.util.List;
import java.util.Optional;

/** What a correct store holds under one key. Sequences, races and kills are all judged by it. */
public sealed interface KeyState permits SessionState, LogsState, ShelfState {
    static KeyState empty(Port port) {
        return switch (port) {
            case SESSIONS -> SessionState.NEVER_WRITTEN;
            case EVENTS -> LogsState.EMPTY;
            case ARTIFACTS -> ShelfState.EMPTY;
        };
    }

    /** The right reply. Where a store may pick the revision, it holds the lowest allowed. */
    Reply expected(Call call);

    /** The state after the call, whose reply nobody saw. */
    KeyState afterUnseen(Call call);

    /** The state after the call, if the reply is right. */
    default Optional<KeyState> after(Call call, Reply reply) {
        return expected(call).equals(reply) ? Optional.of(afterUnseen(call)) : Optional.empty();
    }

    default Mismatch mismatch(Call call, Reply reply) {
        return Mismatch.between(expected(call), reply);
    }

    /** The reads that together show all that is held. */
    List<Call> reads(String sessionId);

    /** The write that removes it, if there is anything. */
    Optional<Call> removal(String sessionId);
}
