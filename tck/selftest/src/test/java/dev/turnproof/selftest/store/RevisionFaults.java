package dev.turnproof.selftest.store;

import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.StoredSession;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Revisions that do not rise, and checks that let the wrong writer in. */
final class RevisionFaults {
    private RevisionFaults() {}

    static void addTo(Faults faults) {
        faults.add("the revision is a clock of whole hours")
                .caughtBy("REV-01", "expected: a revision above")
                .in(() -> new SoundSessions() {
                    @Override
                    long nextRevision(String id) {
                        return Duration.ofMillis(System.currentTimeMillis()).toHours();
                    }
                });

        faults.add("create gives a revision that the store never matches")
                .from("google/adk-python#5085")
                .caughtBy("REV-01", "-> revision_conflict with 1")
                .in(() -> new SoundSessions() {
                    @Override
                    public long create(Session session) {
                        return super.create(session) + 3_600;
                    }
                });

        faults.add("revisions are too large for a double")
                .caughtBy("REV-01", "expected: a revision below 2^53")
                .in(() -> new SoundSessions() {
                    @Override
                    long nextRevision(String id) {
                        return Math.max(1L << 60, super.nextRevision(id));
                    }
                });

        faults.add("a conflict names the expected revision")
                .caughtBy("REV-02", "-> revision_conflict with 1 expected: revision_conflict with 2")
                .accepting((expected, actual) -> {
                    if (!expected.equals(actual)) {
                        throw new RevisionConflictException("s", expected);
                    }
                    return true;
                });

        faults.add("revisions are compared in 32 bits")
                .caughtBy("REV-04", "4294967297")
                .accepting((expected, actual) -> expected.intValue() == actual.intValue());

        faults.add("revision zero means any")
                .from("NEventStore/NEventStore#415")
                .caughtBy("REV-05", "-> revision 2 expected: revision_conflict with 1")
                .accepting((expected, actual) -> expected == 0 || expected.equals(actual));

        faults.add("a repeated create is passed off as success")
                .caughtBy("REV-06", "-> revision 1 expected: already_exists")
                .in(() -> new SoundSessions() {
                    @Override
                    public long create(Session session) {
                        return read(session.id())
                                .filter(old -> old.session().equals(session))
                                .map(StoredSession::revision)
                                .orElseGet(() -> super.create(session));
                    }
                });

        faults.add("deleting a missing session succeeds")
                .caughtBy("REV-07", "-> done expected: not_found")
                .in(() -> new SoundSessions() {
                    @Override
                    public void delete(String id, long expected) {
                        if (exists(id)) {
                            super.delete(id, expected);
                        }
                    }
                });

        faults.add("an update revives a tombstone")
                .caughtBy("REV-08", "-> revision 2 expected: not_found")
                .in(() -> new SoundSessions() {
                    @Override
                    void check(String id, long expected) {
                        if (get(id).isEmpty() || revision(id) != expected) {
                            super.check(id, expected);
                        }
                    }
                });

        faults.add("the next revision comes from the surviving rows")
                .from("akka/akka-core#18559")
                .caughtBy("REV-09", "expected: a revision above")
                .in(() -> new SoundSessions() {
                    @Override
                    long nextRevision(String id) {
                        return entries().mapToLong(CatalogEntry::revision).max().orElse(0) + 1;
                    }
                });

        faults.add("an update that changes nothing is skipped")
                .caughtBy("REV-10", "-> revision 1 expected: a revision above 1")
                .in(() -> new SoundSessions() {
                    @Override
                    long save(Session session) {
                        return read(session.id())
                                .filter(old -> old.session().equals(session))
                                .map(StoredSession::revision)
                                .orElseGet(() -> super.save(session));
                    }
                });

        faults.add("append ignores the revision")
                .caughtBy("REV-11", "expected: revision_conflict with 2")
                .in(() -> new SoundSessions() {
                    @Override
                    public long append(Session addition, long expected) {
                        return super.append(addition, revision(addition.id()));
                    }
                });

        faults.add("a refusal leaks a connection")
                .caughtBy("REV-12", "the pool is exhausted")
                .in(() -> leakingFromAPoolOf(10));

        faults.add("a refusal leaks one of many connections")
                .caughtBy("REV-31", "the pool is exhausted")
                .in(() -> leakingFromAPoolOf(100));

        faults.add("one revision serves the whole scope")
                .caughtMatching("REV-13", "read \"one\" -> .* at revision [23] expected: .* at revision 1")
                .in(() -> new SoundSessions() {
                    private AtomicLong latest() {
                        return kept("revision of " + scope, AtomicLong::new);
                    }

                    @Override
                    long nextRevision(String id) {
                        return latest().incrementAndGet();
                    }

                    @Override
                    Optional<Row> get(String id) {
                        return super.get(id).map(row -> new Row(row.body(), latest().get()));
                    }
                });

        faults.add("a delete that follows an append is forgotten")
                .caughtMatching("REV-16", "(?s)append to .* delete .* -> done.* expected:")
                .in(() -> new SoundSessions() {
                    private final Map<String, Long> appended = new HashMap<>();

                    @Override
                    public long append(Session addition, long expected) {
                        long revision = super.append(addition, expected);
                        appended.put(addition.id(), revision);
                        return revision;
                    }

                    @Override
                    void remove(String id) {
                        if (appended.getOrDefault(id, 0L) != revision(id)) {
                            super.remove(id);
                        }
                    }
                });
    }

    private static SoundSessions leakingFromAPoolOf(int connections) {
        return new SoundSessions() {
            private int leaked;

            @Override
            void check(String id, long expected) {
                if (leaked == connections) {
                    throw new StorageException("the pool is exhausted");
                }
                leaked++;
                super.check(id, expected);
                leaked--;
            }
        };
    }
}
