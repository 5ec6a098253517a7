package dev.turnproof.engine;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.internal.session.SessionRef;
import dev.turnproof.engine.internal.settle.Step;
import dev.turnproof.engine.schedule.Scheduler;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

final class ReferenceEngine implements Engine {
    private static final System.Logger LOG = System.getLogger(Engine.class.getName());

    private final Parts parts;
    private final Duration grace;
    private final @Nullable Store ownStore;
    private final AtomicBoolean closed = new AtomicBoolean();

    ReferenceEngine(Parts parts, Duration grace, @Nullable Store ownStore) {
        this.parts = parts;
        this.grace = grace;
        this.ownStore = ownStore;
    }

    @Override
    public ScopedEngine scope(Scope scope) {
        return ScopedEngine.of(
                new ScopedSessions(parts, scope),
                new ScopedTurns(parts, scope),
                new ScopedRuns(parts, scope),
                new ScopedArtifacts(parts, scope));
    }

    @Override
    public String owner() {
        return parts.settings().owner();
    }

    @Override
    public void recover(Scope scope) {
        parts.pace().requireOpen();
        for (String id : parts.storage().sessions().mayHaveWork(scope)) {
            var session = new SessionRef(scope, id);
            try {
                if (parts.workers()
                        .settle(session)
                        .filter(rest -> rest.state() == Step.RUNNING)
                        .isPresent()) {
                    parts.workers().mind(session);
                }
            } catch (CorruptRecordException e) {
                LOG.log(Level.WARNING, "Cannot recover a session: {0}", e.getMessage());
            }
        }
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        try (Store unused = ownStore;
                Scheduler threads = parts.pace().scheduler()) {
            parts.workers().close(grace);
        }
    }
}
