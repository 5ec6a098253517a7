package dev.turnproof.selftest.store;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.StoredSession;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Stores that go wrong where their inner structure changes: an index shrinks, or a value moves out of its row. */
final class StructureFaults {
    private static final int ROW_BYTES = 1 << 20;

    private StructureFaults() {}

    static void addTo(Faults faults) {
        faults.add("a list gives up at 100 tombstones")
                .caughtBy("CAT-31", "too many tombstones")
                .in(() -> new SoundSessions() {
                    @Override
                    Stream<CatalogEntry> entries() {
                        if (keysWhere(id -> !exists(id)).size() >= 100) {
                            throw new StorageException("the scan met too many tombstones");
                        }
                        return super.entries();
                    }
                });

        faults.add("a shrinking index drops an entry")
                .caughtMatching("CAT-31", "(?s)delete .*(is missing at 0|page\\[0\\] is)")
                .in(() -> new SoundSessions() {
                    private final Set<String> dropped = new HashSet<>();
                    private int deletesInARow;

                    @Override
                    long save(Session session) {
                        deletesInARow = 0;
                        return super.save(session);
                    }

                    @Override
                    void remove(String id) {
                        super.remove(id);
                        if (++deletesInARow == 64) {
                            first(1, following(CatalogQuery.first(1))).forEach(entry -> dropped.add(entry.id()));
                        }
                    }

                    @Override
                    Stream<CatalogEntry> entries() {
                        return super.entries().filter(entry -> !dropped.contains(entry.id()));
                    }
                });

        faults.add("an index that folds into one page is empty until the next write")
                .caughtBy("CAT-31", "page has 0 items")
                .in(() -> new SoundSessions() {
                    private int live;
                    private boolean folded;

                    @Override
                    long save(Session session) {
                        live += exists(session.id()) ? 0 : 1;
                        folded = false;
                        return super.save(session);
                    }

                    @Override
                    void remove(String id) {
                        super.remove(id);
                        folded = --live == 20;
                    }

                    @Override
                    Stream<CatalogEntry> entries() {
                        return folded ? Stream.empty() : super.entries();
                    }
                });

        faults.add("only the lists of a session may pass 1 MiB")
                .caughtBy("HIST-53", "the row is too large")
                .in(() -> new SoundSessions() {
                    @Override
                    JsonObject body(Session session) {
                        if (overflows(session)) {
                            throw new StorageException("the row is too large");
                        }
                        return super.body(session);
                    }
                });

        faults.add("the fast read misses a head that left its row")
                .caughtBy("HIST-53", "-> nothing")
                .in(() -> new SoundSessions() {
                    @Override
                    public Optional<StoredSession> readHead(String id) {
                        return super.readHead(id).filter(stored -> !overflows(stored.session()));
                    }
                });

        faults.add("a list reads long names from the session, damaged or not")
                .caughtBy("DUR-11", "-> corrupt expected: the next of")
                .in(() -> new SoundSessions() {
                    @Override
                    long save(Session session) {
                        if (session.summary().name().length() > 1_000) {
                            longNamed().add(key(session.id()));
                        }
                        return super.save(session);
                    }

                    @Override
                    Stream<CatalogEntry> entries() {
                        longNamed().stream().filter(this::isListed).forEach(key -> read(key.id()));
                        return super.entries();
                    }

                    private Set<Key> longNamed() {
                        return kept("long names", HashSet::new);
                    }
                });
    }

    private static boolean overflows(Session session) {
        return session.head().json().toBytes().length > ROW_BYTES;
    }
}
