package dev.turnproof.selftest.store;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.error.AlreadyExistsException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

class SoundArtifacts extends SoundPort<Map<String, StoredArtifact>> implements ArtifactRepository {
    @Override
    public void put(String id, Artifact artifact, byte[] content) {
        if (exists(id, artifact.id())) {
            throw new AlreadyExistsException(artifact.id());
        }
        save(id, new Artifact(store.stored(artifact.json())), stored(content));
    }

    @Override
    public Optional<StoredArtifact> read(String id, String artifactId) {
        return find(id, artifactId)
                .map(found ->
                        new StoredArtifact(found.artifact(), found.content().clone()));
    }

    @Override
    public List<Artifact> list(String id) {
        return shelf(id).values().stream().map(StoredArtifact::artifact).toList();
    }

    @Override
    public void purge(String id) {
        drop(id);
    }

    @Override
    Table<Map<String, StoredArtifact>> table() {
        return store.tables.shelves();
    }

    Map<String, StoredArtifact> shelf(String id) {
        return get(id).orElse(Map.of());
    }

    Optional<StoredArtifact> find(String id, String artifactId) {
        return Optional.ofNullable(shelf(id).get(store.idKey(artifactId)));
    }

    boolean exists(String id, String artifactId) {
        return find(id, artifactId).isPresent();
    }

    byte[] stored(byte[] content) {
        return content.clone();
    }

    void save(String id, Artifact artifact, byte[] content) {
        var shelf = new LinkedHashMap<>(shelf(id));
        shelf.put(store.idKey(artifact.id()), new StoredArtifact(artifact, content));
        put(id, shelf);
    }
}
