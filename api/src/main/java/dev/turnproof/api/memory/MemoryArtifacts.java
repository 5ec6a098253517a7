package dev.turnproof.api.memory;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Limits;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

final class MemoryArtifacts implements ArtifactRepository {
    private final Map<String, Map<String, StoredArtifact>> bySession = new HashMap<>();

    @Override
    public synchronized void put(String sessionId, Artifact artifact, byte[] content) {
        Limits.requireSize("artifact", content.length, Limits.ARTIFACT_BYTES);
        if (of(sessionId).containsKey(artifact.id())) {
            throw new AlreadyExistsException(artifact.id());
        }
        bySession
                .computeIfAbsent(sessionId, unused -> new LinkedHashMap<>())
                .put(artifact.id(), new StoredArtifact(artifact, content.clone()));
    }

    @Override
    public synchronized Optional<StoredArtifact> read(String sessionId, String artifactId) {
        return Optional.ofNullable(of(sessionId).get(Ids.require("artifact id", artifactId)))
                .map(stored ->
                        new StoredArtifact(stored.artifact(), stored.content().clone()));
    }

    @Override
    public synchronized List<Artifact> list(String sessionId) {
        return of(sessionId).values().stream().map(StoredArtifact::artifact).toList();
    }

    @Override
    public synchronized void purge(String sessionId) {
        bySession.remove(Ids.require("session id", sessionId));
    }

    private Map<String, StoredArtifact> of(String sessionId) {
        return bySession.getOrDefault(Ids.require("session id", sessionId), Map.of());
    }
}
