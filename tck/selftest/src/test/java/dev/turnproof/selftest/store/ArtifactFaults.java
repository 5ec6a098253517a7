package dev.turnproof.selftest.store;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.error.NotFoundException;
import dev.turnproof.api.error.StorageException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.GZIPInputStream;

/** Artifacts that change, go missing or lose their order. */
final class ArtifactFaults {
    private ArtifactFaults() {}

    static void addTo(Faults faults) {
        faults.add("the store keeps the caller's array")
                .caughtBy("ART-01", "at byte 0")
                .in(() -> new SoundArtifacts() {
                    @Override
                    byte[] stored(byte[] content) {
                        return content;
                    }
                });

        faults.add("the store adds a size to the metadata")
                .caughtBy("ART-01", "artifact.size should not be there")
                .in(() -> new SoundArtifacts() {
                    @Override
                    void save(String id, Artifact artifact, byte[] content) {
                        super.save(id, new Artifact(artifact.json().with("size", content.length)), content);
                    }
                });

        faults.add("listing a session without artifacts is an error")
                .caughtBy("ART-02", "no such folder")
                .changingArtifactLists(artifacts -> {
                    if (artifacts.isEmpty()) {
                        throw new StorageException("no such folder");
                    }
                    return artifacts;
                });

        faults.add("put overwrites")
                .caughtBy("ART-03", "-> done expected: already_exists")
                .in(() -> new SoundArtifacts() {
                    @Override
                    boolean exists(String id, String artifactId) {
                        return false;
                    }
                });

        faults.add("a refused put has already replaced the content")
                .caughtBy("ART-03", "content has")
                .in(() -> new SoundArtifacts() {
                    @Override
                    public void put(String id, Artifact artifact, byte[] content) {
                        find(id, artifact.id()).ifPresent(old -> save(id, old.artifact(), stored(content)));
                        super.put(id, artifact, content);
                    }
                });

        faults.add("content passes through a string")
                .caughtBy("ART-04", "[ef bf bd] at byte 0, not [80]")
                .changingContent(
                        content -> new String(content, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8));

        faults.add("empty content is taken for none")
                .caughtBy("ART-05", "-> nothing expected: \"a\" with 0 bytes")
                .in(() -> new SoundArtifacts() {
                    @Override
                    Optional<StoredArtifact> find(String id, String artifactId) {
                        return super.find(id, artifactId).filter(found -> found.content().length > 0);
                    }
                });

        faults.add("content that looks compressed is unpacked")
                .caughtBy("ART-06", "content has [61]")
                .changingContent(content -> {
                    try (var unpacked = new GZIPInputStream(new ByteArrayInputStream(content))) {
                        return unpacked.readAllBytes();
                    } catch (IOException e) {
                        return content;
                    }
                });

        faults.add("artifacts are listed by id")
                .caughtBy("ART-07", "artifacts is out of order")
                .changingArtifactLists(artifacts -> artifacts.stream()
                        .sorted(Comparator.comparing(Artifact::id))
                        .toList());

        faults.add("an artifact is keyed by its id alone")
                .caughtBy("ART-08", "expected: nothing")
                .in(() -> new SoundArtifacts() {
                    @Override
                    Key key(String id) {
                        return super.key("any");
                    }
                });

        faults.add("equal content is stored once and purged by whoever comes first")
                .caughtBy("ART-08", "content is cut to 0 bytes")
                .in(() -> new SoundArtifacts() {
                    @Override
                    public void purge(String id) {
                        for (StoredArtifact purged : shelf(id).values()) {
                            for (Key other : keysWhere(any -> true)) {
                                shelf(other.id()).values().stream()
                                        .filter(twin -> Arrays.equals(twin.content(), purged.content()))
                                        .forEach(twin -> save(other.id(), twin.artifact(), new byte[0]));
                            }
                        }
                        super.purge(id);
                    }
                });

        faults.add("purged ids stay taken")
                .caughtBy("ART-09", "-> already_exists expected: done")
                .caughtBy("ART-11", "-> already_exists expected: done")
                .in(() -> new SoundArtifacts() {
                    @Override
                    boolean exists(String id, String artifactId) {
                        Set<List<String>> taken = kept("taken", ConcurrentHashMap::newKeySet);
                        return !taken.add(List.of(scope, id, artifactId));
                    }
                });

        faults.add("purging no artifacts is an error")
                .caughtBy("ART-10", "-> not_found expected: done")
                .in(() -> new SoundArtifacts() {
                    @Override
                    public void purge(String id) {
                        if (shelf(id).isEmpty()) {
                            throw new NotFoundException(id);
                        }
                        super.purge(id);
                    }
                });
    }
}
