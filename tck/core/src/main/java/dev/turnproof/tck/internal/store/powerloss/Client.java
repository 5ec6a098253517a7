package dev.turnproof.tck.internal.store.powerloss;

import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A store that is opened on demand, and the last revision that it acknowledged for each id. */
final class Client implements AutoCloseable {
    private final Supplier<Store> opener;
    private final Scope scope;
    private final Map<String, Long> revisions = new HashMap<>();
    private @Nullable Store store;

    Client(Supplier<Store> opener, Scope scope) {
        this.opener = opener;
        this.scope = scope;
    }

    Store store() {
        if (store == null) {
            store = opener.get();
        }
        return store;
    }

    SessionRepository sessions() {
        return store().sessions(scope);
    }

    EventLog events() {
        return store().events(scope);
    }

    ArtifactRepository artifacts() {
        return store().artifacts(scope);
    }

    Map<String, Long> revisions() {
        return Map.copyOf(revisions);
    }

    void remember(Map<String, Long> acknowledged) {
        revisions.putAll(acknowledged);
    }

    long revision(String sessionId) {
        return revisions.getOrDefault(sessionId, 0L);
    }

    /** @param write takes the last revision and returns the new one */
    void save(String sessionId, LongUnaryOperator write) {
        long last = revision(sessionId);
        long next = write.applyAsLong(last);
        if (next <= last) {
            throw new Violation("Session " + Show.text(sessionId) + " got revision " + next + ", but has had revision "
                    + last + ".");
        }
        revisions.put(sessionId, next);
    }

    @Override
    public void close() {
        Store open = store;
        store = null;
        if (open != null) {
            open.close();
        }
    }
}
