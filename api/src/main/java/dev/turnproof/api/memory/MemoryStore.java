package dev.turnproof.api.memory;

import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.store.Store;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps every promise of the contract but durability. Closing it does nothing, so engines can share one. */
public final class MemoryStore implements Store {
    private final Map<Scope, SessionRepository> sessions = new ConcurrentHashMap<>();
    private final Map<Scope, EventLog> events = new ConcurrentHashMap<>();
    private final Map<Scope, ArtifactRepository> artifacts = new ConcurrentHashMap<>();

    @Override
    public SessionRepository sessions(Scope scope) {
        return sessions.computeIfAbsent(scope, unused -> new MemorySessions());
    }

    @Override
    public EventLog events(Scope scope) {
        return events.computeIfAbsent(scope, unused -> new MemoryEvents());
    }

    @Override
    public ArtifactRepository artifacts(Scope scope) {
        return artifacts.computeIfAbsent(scope, unused -> new MemoryArtifacts());
    }
}
