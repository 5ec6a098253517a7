package dev.turnproof.engine;

import dev.turnproof.api.id.Scope;
import dev.turnproof.engine.model.Model;

/** Serves many scopes and sessions. It is thread-safe, and several engines may share one store. */
public interface Engine extends AutoCloseable {
    static EngineBuilder builder(Model model) {
        return new EngineBuilder(model);
    }

    /** Take the scope from trusted identity, never from a request's path, query or body. This call is cheap. */
    ScopedEngine scope(Scope scope);

    /** The name on this engine's leases. */
    String owner();

    /**
     * Settles every session of the scope, as after a restart: ends lost runs, starts queued ones and finishes deletes. A
     * session under a live lease is settled again when that lapses. A damaged one is logged and passed over.
     */
    void recover(Scope scope);

    /**
     * Ends the turns that still execute here after the grace as {@code execution_lost}, and stops every thread. Waiting
     * and queued turns stay for the next engine. A store that was passed in stays open.
     */
    @Override
    void close();
}
