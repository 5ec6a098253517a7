package dev.turnproof.tck.store.call;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Port;
import java.util.Optional;
import java.util.function.Function;

/** What one port keeps under one session id. No call but a list reaches beyond one key. */
public record Key(Port port, Scope scope, String sessionId) {
    /** Removes whatever is under the key, as far as the store lets it. */
    public void remove(Function<Call, Reply> send) {
        Optional<Call> removal = switch (port) {
            case SESSIONS ->
                send.apply(new SessionCall.Read(sessionId, true)) instanceof Reply.Found found
                        ? Optional.of(
                                new SessionCall.Delete(sessionId, found.stored().revision()))
                        : Optional.empty();
            case EVENTS -> Optional.of(new EventCall.Purge(sessionId));
            case ARTIFACTS -> Optional.of(new ArtifactCall.Purge(sessionId));
        };
        removal.ifPresent(send::apply);
    }
}
