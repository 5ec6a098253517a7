package dev.turnproof.tck.internal.store.call;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Port;
import java.util.function.Function;

/** What one port keeps under one session id. No call but a list reaches beyond one key. */
public record RecordKey(Port port, Scope scope, String sessionId) {
    /** Removes whatever is under the key, as far as the store lets it, and gives the last reply. */
    public StoreReply remove(Function<StoreCall, StoreReply> send) {
        return switch (port) {
            case SESSIONS -> {
                StoreReply head = send.apply(new SessionCall.Read(sessionId, true));
                yield head instanceof StoreReply.Found found
                        ? send.apply(
                                new SessionCall.Delete(sessionId, found.stored().revision()))
                        : head;
            }
            case EVENTS -> send.apply(new EventCall.Purge(sessionId));
            case ARTIFACTS -> send.apply(new ArtifactCall.Purge(sessionId));
        };
    }
}
