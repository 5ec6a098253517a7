package dev.turnproof.selftest.store;

import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.session.StoredSession;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Stores that come back from a restart with less, or that mishandle damage. */
final class RestartFaults {
    private RestartFaults() {}

    static void addTo(Faults faults) {
        faults.add("a snapshot after many deletes leaves the tombstones out")
                .caughtBy("DUR-07", "expected: a revision above 1")
                .in(() -> new SoundStore() {
                    @Override
                    public void close() {
                        Table<Row> rows = tables.sessions();
                        List<Key> dead = rows.keys().stream()
                                .filter(key -> !rows.get(key).orElseThrow().isLive())
                                .toList();
                        if (dead.size() > 10) {
                            dead.forEach(rows::remove);
                        }
                    }
                });

        faults.add("closed marks are not restored")
                .caughtBy("DUR-02", "open expected: 1, last 1, closed")
                .caughtMatching("DUR-06", "(open expected: .* closed|expected: run_closed)")
                .in(() -> new SoundStore() {
                    @Override
                    void open() {
                        rewrite(tables.logs(), logs -> {
                            var reopened = new LinkedHashMap<>(logs);
                            reopened.replaceAll((run, log) -> new EventPage(log.events(), log.lastSeq(), false));
                            return reopened;
                        });
                    }
                });

        faults.add("artifacts live only in memory")
                .caughtBy("DUR-02", "-> nothing expected: \"a\" with")
                .in(() -> new SoundArtifacts() {
                    private final Table<Map<String, StoredArtifact>> own = new Table.InMemory<>();

                    @Override
                    Table<Map<String, StoredArtifact>> table() {
                        return own;
                    }
                });

        faults.add("tombstones are dropped at the start")
                .caughtBy("DUR-03", "-> revision 1 expected: a revision above")
                .in(() -> new SoundStore() {
                    @Override
                    void open() {
                        Table<Row> rows = tables.sessions();
                        rows.keys().stream()
                                .filter(key -> !rows.get(key).orElseThrow().isLive())
                                .forEach(rows::remove);
                    }
                });

        faults.add("a cache hides that the stored form loses emoji")
                .caughtBy("DUR-04", "is \"?\", not")
                .in(() -> new SoundStore() {
                    @Override
                    public void close() {
                        rewrite(
                                tables.sessions(),
                                row -> new Row(
                                        row.body()
                                                .map(body -> Rewrite.values(body, Rewrite.texts(Rewrite::withoutEmoji))
                                                        .asObject()),
                                        row.revision()));
                    }
                });

        faults.add("the order of artifacts is rebuilt from their names")
                .caughtBy("DUR-05", "artifacts is out of order")
                .in(() -> new SoundStore() {
                    @Override
                    void open() {
                        rewrite(tables.shelves(), TreeMap::new);
                    }
                });

        faults.add("large sessions are skipped at the start")
                .caughtBy("DUR-20", "-> nothing expected:")
                .in(() -> new SoundStore() {
                    @Override
                    void open() {
                        rewrite(
                                tables.sessions(),
                                row -> row.body().toString().length() > 1 << 20 ? Row.tombstone(row.revision()) : row);
                    }
                });

        faults.add("a damaged session reads as its older copy")
                .caughtBy("DUR-10", "at revision 2 expected: corrupt")
                .in(() -> new SoundSessions() {
                    private final Map<String, Row> backups = new HashMap<>();

                    @Override
                    void put(String id, Row row) {
                        find(id).ifPresent(old -> backups.put(id, old));
                        super.put(id, row);
                    }

                    @Override
                    public Optional<StoredSession> read(String id) {
                        return find(id).map(row -> entry(row).isPresent() ? row : backups.getOrDefault(id, row))
                                .map(Row::decode);
                    }
                });

        faults.add("create takes a damaged session for a free id")
                .caughtBy("DUR-12", "-> revision 2 expected: already_exists")
                .in(() -> new SoundSessions() {
                    @Override
                    boolean exists(String id) {
                        return find(id).flatMap(this::entry).isPresent();
                    }
                });
    }

    private static <V> void rewrite(Table<V> table, UnaryOperator<V> change) {
        table.keys().forEach(key -> table.put(key, change.apply(table.get(key).orElseThrow())));
    }
}
