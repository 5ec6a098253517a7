package dev.turnproof.selftest.store;

import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogPosition;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.StoredSession;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Lists that are incomplete, stale or out of order. */
final class CatalogFaults {
    private CatalogFaults() {}

    static void addTo(Faults faults) {
        faults.add("entries leave out the workspace")
                .caughtBy("CAT-01", "workspaceId is missing")
                .changingEntries(entry -> entry.without("workspaceId"));

        faults.add("entries have no true revision")
                .caughtBy("CAT-02", "revision is 1, not 2")
                .changingEntries(entry -> entry.with("revision", 1));

        faults.add("a deleted session stays in the list")
                .caughtBy("CAT-03", "\"s\" is surplus")
                .in(() -> new SoundSessions() {
                    private final List<CatalogEntry> stale = new ArrayList<>();

                    @Override
                    void remove(String id) {
                        stale.add(read(id).orElseThrow().entry());
                        super.remove(id);
                    }

                    @Override
                    Stream<CatalogEntry> entries() {
                        return Stream.concat(super.entries(), stale.stream());
                    }
                });

        faults.add("the order ignores pins")
                .caughtBy("CAT-04", "page is out of order")
                .ordering(Comparator.comparing(
                        position -> new CatalogPosition(false, position.updatedAt(), position.id())));

        faults.add("ties are in falling order")
                .caughtBy("CAT-04", "page is out of order")
                .ordering(SoundSessions.tiesBy(Comparator.reverseOrder()));

        faults.add("the index holds whole seconds")
                .caughtBy("CAT-06", "page is out of order")
                .ordering(Comparator.comparing(position -> new CatalogPosition(
                        position.pinned(), position.updatedAt().truncatedTo(ChronoUnit.SECONDS), position.id())));

        faults.add("entries cut the name at 255 characters")
                .caughtBy("CAT-07", "name is cut to 255 characters")
                .changingEntries(entry -> entry.with("name", Rewrite.cut(entry.string("name"), 255)));

        faults.add("archived false is taken for no filter")
                .caughtBy("CAT-08", "is surplus")
                .changingQueries(query -> Objects.equals(query.archived(), false) ? query.withArchived(null) : query);

        faults.add("the workspace filter replaces the archived one")
                .caughtBy("CAT-08", "is surplus")
                .changingQueries(query -> query.workspaceId() == null ? query : query.withArchived(null));

        faults.add("one-off sessions are not listed")
                .caughtBy("CAT-02", "\"s\" is missing")
                .in(() -> new SoundSessions() {
                    @Override
                    Stream<CatalogEntry> entries() {
                        return super.entries()
                                .filter(entry -> !entry.summary().retention().equals("one_off"));
                    }
                });

        faults.add("append does not reach the catalog")
                .caughtMatching("CAT-09", "(?s)append to .* list .* expected:")
                .in(() -> new SoundSessions() {
                    private final Map<Long, CatalogEntry> before = new HashMap<>();

                    @Override
                    long nextRevision(String id) {
                        return kept("revision", AtomicLong::new).incrementAndGet();
                    }

                    @Override
                    public long append(Session addition, long expected) {
                        Optional<StoredSession> old = read(addition.id());
                        long revision = super.append(addition, expected);
                        before.put(revision, old.orElseThrow().entry());
                        return revision;
                    }

                    @Override
                    Stream<CatalogEntry> entries() {
                        return super.entries().map(entry -> before.getOrDefault(entry.revision(), entry));
                    }
                });

        faults.add("the limit is applied to a scan from the oldest")
                .from("mastra-ai/mastra#10543")
                .caughtBy("CAT-20", "page[0] is")
                .in(() -> new SoundSessions() {
                    @Override
                    CatalogPage page(CatalogQuery query, List<CatalogEntry> following) {
                        return super.page(query, last(query.limit() + 1, following));
                    }
                });

        faults.add("one damaged session fails the list")
                .caughtBy("DUR-11", "-> corrupt expected: the next of")
                .in(() -> new SoundSessions() {
                    @Override
                    Optional<CatalogEntry> entry(Row row) {
                        return Optional.of(row.decode().entry());
                    }
                });
    }
}
