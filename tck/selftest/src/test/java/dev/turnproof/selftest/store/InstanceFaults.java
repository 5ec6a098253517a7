package dev.turnproof.selftest.store;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.session.StoredSession;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Instances that trust their own memory over the storage. */
final class InstanceFaults {
    private InstanceFaults() {}

    static void addTo(Faults faults) {
        faults.add("each instance caches content under its metadata")
                .caughtBy("ART-13", "content")
                .in(() -> new SoundArtifacts() {
                    private final Map<Artifact, StoredArtifact> cache = new HashMap<>();

                    @Override
                    Optional<StoredArtifact> find(String id, String artifactId) {
                        return super.find(id, artifactId)
                                .map(found -> cache.computeIfAbsent(found.artifact(), unused -> found));
                    }
                });

        faults.add("each instance has a cache of logs")
                .caughtBy("REV-20", "-> no events, last 0, open expected: 1")
                .caughtMatching("REV-23", "run \"[^\"]+\" of .* expected:")
                .in(() -> new SoundEvents() {
                    private final Map<String, Map<String, EventPage>> cache = new HashMap<>();

                    @Override
                    Map<String, EventPage> logs(String id) {
                        return cache.computeIfAbsent(id, super::logs);
                    }

                    @Override
                    void put(String id, Map<String, EventPage> logs) {
                        cache.remove(id);
                        super.put(id, logs);
                    }

                    @Override
                    void drop(String id) {
                        cache.remove(id);
                        super.drop(id);
                    }
                });

        faults.add("a write is checked against the revision that its instance last wrote")
                .caughtBy("REV-21", "-> revision_conflict with 1")
                .in(() -> new SoundSessions() {
                    private final Map<String, Long> written = new HashMap<>();

                    @Override
                    void put(String id, Row row) {
                        written.put(id, row.revision());
                        super.put(id, row);
                    }

                    @Override
                    void check(String id, long expected) {
                        super.check(id, expected);
                        if (written.getOrDefault(id, expected) != expected) {
                            throw new RevisionConflictException(id, written.get(id));
                        }
                    }
                });

        faults.add("a cache is validated by size and time")
                .caughtBy("REV-22", "session.name is \"name 0\", not \"name 1\"")
                .in(() -> new SoundSessions() {
                    private final Map<List<Object>, StoredSession> cache = new HashMap<>();

                    @Override
                    public Optional<StoredSession> read(String id) {
                        return super.read(id)
                                .map(stored -> cache.computeIfAbsent(
                                        List.of(
                                                id,
                                                stored.session().encode().length(),
                                                stored.session().summary().updatedAt()),
                                        unused -> stored));
                    }
                });

        faults.add("each instance numbers its own puts")
                .caughtBy("ART-12", "artifacts is out of order")
                .in(() -> new SoundArtifacts() {
                    private int puts;

                    @Override
                    void save(String id, Artifact artifact, byte[] content) {
                        numbers().put(artifact, ++puts);
                        super.save(id, artifact, content);
                    }

                    @Override
                    public List<Artifact> list(String id) {
                        return super.list(id).stream()
                                .sorted(Comparator.comparing(numbers()::get))
                                .toList();
                    }

                    private Map<Artifact, Integer> numbers() {
                        return kept("numbers", HashMap::new);
                    }
                });

        faults.add("an instance saves its own copy on close")
                .caughtMatching("DUR-01", "closed\\).*\\n.* at revision 1 expected: .* at revision 2")
                .in(() -> new SoundStore() {
                    private final Map<Key, Row> own = new HashMap<>();

                    @Override
                    SoundSessions newSessions() {
                        return new SoundSessions() {
                            @Override
                            void put(String id, Row row) {
                                own.put(key(id), row);
                                super.put(id, row);
                            }
                        };
                    }

                    @Override
                    public void close() {
                        own.forEach(tables.sessions()::put);
                    }
                });
    }
}
