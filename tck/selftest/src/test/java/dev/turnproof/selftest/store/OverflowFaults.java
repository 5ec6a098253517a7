package dev.turnproof.selftest.store;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.StoredSession;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** Stores that move large records to a second place, such as an object store, and are less careful there. */
final class OverflowFaults {
    private static final int INLINE_BYTES = 256 << 10;

    private OverflowFaults() {}

    static void addTo(Faults faults) {
        faults.add("a large session's blob is keyed without the scope")
                .caughtBy("SCOPE-51", "session.name is")
                .in(() -> new SoundSessions() {
                    @Override
                    void put(String id, Row row) {
                        super.put(id, row);
                        if (isLarge(row)) {
                            keysInAnyScope(id)
                                    .forEach(key -> table().get(key)
                                            .filter(OverflowFaults::isLarge)
                                            .ifPresent(
                                                    other -> table().put(key, new Row(row.body(), other.revision()))));
                        }
                    }
                });

        faults.add("a large session's blob is written before the revision is checked")
                .caughtBy("HIST-50", "session.name is")
                .in(() -> new SoundSessions() {
                    @Override
                    public long update(Session session, long expected) {
                        find(session.id())
                                .filter(OverflowFaults::isLarge)
                                .map(old -> new Row(session.json(), old.revision()))
                                .filter(OverflowFaults::isLarge)
                                .ifPresent(row -> put(session.id(), row));
                        return super.update(session, expected);
                    }
                });

        faults.add("a large artifact's blob is keyed without the scope")
                .caughtBy("SCOPE-51", "content has")
                .in(() -> new SoundArtifacts() {
                    @Override
                    void save(String id, Artifact artifact, byte[] content) {
                        if (content.length > INLINE_BYTES) {
                            blobs().put(List.of(id, artifact.id()), content);
                        }
                        super.save(id, artifact, content);
                    }

                    @Override
                    Optional<StoredArtifact> find(String id, String artifactId) {
                        return super.find(id, artifactId)
                                .map(found -> found.content().length > INLINE_BYTES
                                        ? new StoredArtifact(found.artifact(), blobs().get(List.of(id, artifactId)))
                                        : found);
                    }

                    private Map<List<String>, byte[]> blobs() {
                        return kept("blobs", HashMap::new);
                    }
                });

        faults.add("a refused put has already replaced a large artifact's blob")
                .caughtBy("ART-20", "content has")
                .in(() -> new SoundArtifacts() {
                    @Override
                    public void put(String id, Artifact artifact, byte[] content) {
                        find(id, artifact.id())
                                .filter(old -> Math.min(old.content().length, content.length) > INLINE_BYTES)
                                .ifPresent(old -> save(id, old.artifact(), stored(content)));
                        super.put(id, artifact, content);
                    }
                });

        faults.add("a large session's blob is read after its row")
                .caughtBy("REV-46", "No order of these calls")
                .in(() -> new SoundSessions() {
                    @Override
                    public Optional<StoredSession> read(String id) {
                        Optional<Row> row = find(id);
                        if (row.filter(OverflowFaults::isLarge).isEmpty()) {
                            return row.map(Row::decode);
                        }
                        interlude();
                        return super.read(id)
                                .map(later -> new StoredSession(
                                        later.session(), row.orElseThrow().revision()));
                    }
                });

        faults.add("a purge leaves the parts of a large artifact for the next of its id")
                .caughtBy("ART-21", "content has")
                .in(() -> new SoundArtifacts() {
                    @Override
                    byte[] stored(byte[] content) {
                        AtomicInteger longest = kept("parts", AtomicInteger::new);
                        return content.length > 5 << 20
                                ? Arrays.copyOf(content, longest.accumulateAndGet(content.length, Math::max))
                                : content.clone();
                    }
                });

        faults.add("a large put looks for its id before the upload")
                .caughtBy("ART-32", "expects: already_exists")
                .in(() -> new SoundArtifacts() {
                    @Override
                    void save(String id, Artifact artifact, byte[] content) {
                        for (int part = 0; content.length > 5 << 20 && part < 20; part++) {
                            interlude();
                        }
                        super.save(id, artifact, content);
                    }
                });

        faults.add("a purge leaves large artifacts")
                .caughtBy("SCOPE-51", "bytes expected: nothing")
                .in(() -> new SoundArtifacts() {
                    @Override
                    public void purge(String id) {
                        var left = new LinkedHashMap<>(shelf(id));
                        left.values().removeIf(stored -> stored.content().length <= INLINE_BYTES);
                        put(id, left);
                    }
                });
    }

    private static boolean isLarge(Row row) {
        return row.body().filter(body -> body.toBytes().length > INLINE_BYTES).isPresent();
    }
}
