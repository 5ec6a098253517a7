package dev.turnproof.tck.internal.store.call;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Port;
import java.util.function.Function;

/** What one port keeps under one session id. No call but a list reaches beyond one key. */
public record Key(Port port, Scope scope, String sessionId) {
    /** Removes whatever is under the key, as far as the store lets it, and gives the last reply. */
    public Reply remove(Function<Call, Reply> send) {
        return switch (port) {
            case SESSIONS -> {
                Reply head = send.apply(new SessionCall.Read(sessionId, true));
                yield head instanceof Reply.Found found
                        ? send.apply(
                                new SessionCall.Delete(sessionId, found.stored().revision()))
                        : head;
            }
            case EVENTS -> send.apply(new EventCall.Purge(sessionId));
            case ARTIFACTS -> send.apply(new ArtifactCall.Purge(sessionId));
        };
    }
}
