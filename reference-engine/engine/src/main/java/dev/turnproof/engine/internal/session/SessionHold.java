package dev.turnproof.engine.internal.session;

/** Keeps a session in memory until it is closed, so that the steps of one turn read its history once. */
public final class SessionHold implements AutoCloseable {
    private final SnapshotCache cache;
    private final SessionRef ref;

    SessionHold(SnapshotCache cache, SessionRef ref) {
        this.cache = cache;
        this.ref = ref;
        cache.hold(ref);
    }

    @Override
    public void close() {
        cache.release(ref);
    }
}
