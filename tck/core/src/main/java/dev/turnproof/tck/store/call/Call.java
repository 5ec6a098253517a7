package dev.turnproof.tck.store.call;

import dev.turnproof.api.error.StoreException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.evidence.Show;
import dev.turnproof.tck.fixture.DeclaredLimits;
import java.time.Duration;

/** A call to a port, as a value that can be sent, judged, shown and sent again. */
public sealed interface Call permits SessionCall, EventCall, ArtifactCall {
    Port port();

    /** Empty for a list of sessions. */
    String sessionId();

    default boolean writes() {
        return false;
    }

    default boolean isWithin(DeclaredLimits limits) {
        return limits.admitsId(sessionId());
    }

    /** How much longer than an ordinary call this one may take. */
    default Duration allowance() {
        return Duration.ZERO;
    }

    /** Makes the call and lets the port's exceptions through. */
    Reply on(Store store, Scope scope);

    /** Makes the call. Whatever the store throws becomes the reply. */
    default Reply send(Store store, Scope scope) {
        try {
            return on(store, scope);
        } catch (StoreException e) {
            return Reply.of(e);
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            return new Reply.Failed(Show.error(e));
        }
    }

    default Key key(Scope scope) {
        return new Key(port(), scope, sessionId());
    }

    String describe();
}
