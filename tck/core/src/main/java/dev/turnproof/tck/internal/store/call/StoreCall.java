package dev.turnproof.tck.internal.store.call;

import dev.turnproof.api.error.StoreException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.time.Duration;
import java.util.List;

/** A call to a port, as a value that can be sent, judged, shown and sent again. */
public sealed interface StoreCall permits SessionCall, EventCall, ArtifactCall {
    Port port();

    /** Empty for a list of sessions. */
    String sessionId();

    default boolean writes() {
        return false;
    }

    /** The reads that show what this call wrote, or left undone. A purge names nothing to read. */
    default List<StoreCall> readsAfter() {
        if (this instanceof EventCall.Append append) {
            return List.of(new EventCall.Read(sessionId(), append.runId()));
        }
        if (this instanceof ArtifactCall.Put put) {
            return List.of(
                    new ArtifactCall.Read(sessionId(), put.stored().artifact().id()));
        }
        return port() == Port.SESSIONS && writes()
                ? List.of(new SessionCall.Read(sessionId()), new SessionCall.Read(sessionId(), true))
                : List.of();
    }

    default boolean isWithin(DeclaredLimits limits) {
        return limits.admitsId(sessionId());
    }

    /** How much longer than an ordinary call this one may take. */
    default Duration allowance() {
        return Duration.ZERO;
    }

    /** Makes the call and lets the port's exceptions through. */
    StoreReply on(Store store, Scope scope);

    /** Makes the call. Whatever the store throws becomes the reply. */
    default StoreReply send(Store store, Scope scope) {
        try {
            return on(store, scope);
        } catch (StoreException e) {
            return StoreReply.of(e);
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            return new StoreReply.Failed(Show.error(e));
        }
    }

    default RecordKey key(Scope scope) {
        return new RecordKey(port(), scope, sessionId());
    }

    String describe();
}
