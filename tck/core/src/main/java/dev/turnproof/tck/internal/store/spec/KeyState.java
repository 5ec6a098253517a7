package dev.turnproof.tck.internal.store.spec;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.store.call.StoreCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import java.util.List;
import java.util.Optional;

/** What a correct store holds under one key. Sequences, races and kills are all judged by it. */
public sealed interface KeyState permits SessionState, LogsState, ArtifactsState {
    static KeyState empty(Port port) {
        return switch (port) {
            case SESSIONS -> SessionState.NEVER_WRITTEN;
            case EVENTS -> LogsState.EMPTY;
            case ARTIFACTS -> ArtifactsState.EMPTY;
        };
    }

    /** The right reply. Where a store may pick the revision, it holds the lowest allowed. */
    StoreReply expected(StoreCall call);

    /** The state after the call, whose reply nobody saw. */
    KeyState afterUnseen(StoreCall call);

    /** The state after the call, if the reply is right. */
    default Optional<KeyState> after(StoreCall call, StoreReply reply) {
        return expected(call).equals(reply) ? Optional.of(afterUnseen(call)) : Optional.empty();
    }

    default Mismatch mismatch(StoreCall call, StoreReply reply) {
        return Mismatches.between(expected(call), reply);
    }

    /** The reads that together show all that is held. */
    List<StoreCall> reads(String sessionId);

    boolean isEmpty();
}
