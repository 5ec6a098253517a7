package dev.turnproof.selftest.store;

import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.InvalidCursorException;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogPosition;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.StoredSession;
import java.math.MathContext;
import java.text.Collator;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The baseline's faults of content, caches and lists. */
final class BaselineReadFaults {
    private BaselineReadFaults() {}

    static void addTo(Faults faults) {
        faults.add("the lease is not stored")
                .caughtBy("HIST-07", "session.lease is missing")
                .changingSessions(session -> session.without("lease"));

        faults.add("NUL is removed")
                .caughtBy("HIST-23", "is \"\", not \"\\u0000\"")
                .changingTexts(text -> text.replace("\0", ""));

        faults.add("emoji are lost in text")
                .from("spring-ai-alibaba/DataAgent#568")
                .caughtBy("HIST-20", "is \"?\", not")
                .changingTexts(Rewrite::withoutEmoji);

        faults.add("the body is cut at 65,535 bytes")
                .from("google/adk-python#2883")
                .caughtBy("HIST-50", "-> corrupt")
                .in(() -> new SoundSessions() {
                    @Override
                    public Optional<StoredSession> read(String id) {
                        return super.read(id)
                                .map(stored -> new StoredSession(
                                        Session.decode(
                                                Rewrite.cut(stored.session().encode(), 65_535)),
                                        stored.revision()));
                    }
                });

        faults.add("times are cut to seconds")
                .caughtBy("HIST-09", "is \"2027-01-02T03:04:05.000Z\", not \"2027-01-02T03:04:05.001Z\"")
                .changingSessions(session -> Rewrite.times(session, time -> time.truncatedTo(ChronoUnit.SECONDS)));

        faults.add("numbers are rounded to 15 digits")
                .caughtBy("HIST-35", "not 1234567890123456")
                .caughtBy("HIST-36", "not 0.30000000000000004")
                .changingValues(Rewrite.numbers(number -> number.round(new MathContext(15))));

        faults.add("unknown fields are dropped")
                .caughtBy("HIST-40", "session.extra is missing")
                .changingSessions(session -> Rewrite.without(
                        session,
                        (name, value) -> !name.matches(
                                "id|name|retention|workspaceId|pinned|\\w+At|history|messages|turns|lease")));

        faults.add("a damaged session reads as absent")
                .from("earendil-works/pi-chat#25")
                .caughtBy("DUR-10", "-> nothing expected: corrupt")
                .in(() -> new SoundSessions() {
                    @Override
                    public Optional<StoredSession> read(String id) {
                        try {
                            return super.read(id);
                        } catch (CorruptRecordException e) {
                            return Optional.empty();
                        }
                    }
                });

        faults.add("each instance has a cache of sessions")
                .from("langgraph4j/langgraph4j#348")
                .caughtMatching("REV-20", "at revision 1 expected: \"v\\d+\" at revision 2")
                .in(() -> new SoundSessions() {
                    private final Map<String, Row> cache = new HashMap<>();

                    @Override
                    public Optional<StoredSession> read(String id) {
                        return Optional.ofNullable(cache.computeIfAbsent(id, unused -> find(id).orElse(null)))
                                .map(Row::decode);
                    }

                    @Override
                    void put(String id, Row row) {
                        cache.remove(id);
                        super.put(id, row);
                    }
                });
        // Sessions are immutable records, so the only result that can be shared is an artifact's array.

        faults.add("a result is the store's own mutable copy")
                .from("google/adk-python#7105")
                .caughtBy("ART-01", "at byte 0")
                .in(() -> new SoundArtifacts() {
                    @Override
                    public Optional<StoredArtifact> read(String id, String artifactId) {
                        return find(id, artifactId);
                    }
                });

        faults.add("the sort and the cursor follow a locale")
                .caughtBy("CAT-05", "out of order")
                .ordering(SoundSessions.tiesBy(Collator.getInstance(Locale.US)));

        faults.add("the cursor alone follows a locale")
                .caughtMatching("CAT-05", "list \\d after .* expected:")
                .in(() -> new SoundSessions() {
                    @Override
                    boolean isAfter(CatalogPosition position, CatalogPosition cursor) {
                        return tiesBy(Collator.getInstance(Locale.US)).compare(position, cursor) > 0;
                    }
                });

        faults.add("ids are in UTF-16 order")
                .caughtBy("CAT-05", "out of order")
                .ordering(SoundSessions.tiesBy(String::compareTo));

        faults.add("the cursor is an offset")
                .caughtBy("CAT-22", "did not change during the walk")
                .in(() -> new SoundSessions() {
                    @Override
                    public CatalogPage list(CatalogQuery query) {
                        List<CatalogEntry> all = following(query.withCursor(null));
                        int from = query.after()
                                .map(place -> Integer.parseInt(place.id()))
                                .orElse(0);
                        int to = from + query.limit();
                        return new CatalogPage(
                                all.stream().limit(to).skip(from).toList(),
                                to < all.size()
                                        ? new CatalogPosition(false, Instant.EPOCH, String.valueOf(to)).cursor()
                                        : null);
                    }
                });

        faults.add("the catalog is written only on create")
                .caughtBy("CAT-02", "-> [\"s\" at revision 1] expected: [\"s\" at revision 2]")
                .in(() -> new SoundSessions() {
                    private final Map<String, CatalogEntry> catalog = new HashMap<>();

                    @Override
                    public long create(Session session) {
                        long revision = super.create(session);
                        catalog.put(session.id(), new CatalogEntry(session.summary(), revision));
                        return revision;
                    }

                    @Override
                    Stream<CatalogEntry> entries() {
                        return super.entries().map(entry -> catalog.getOrDefault(entry.id(), entry));
                    }
                });

        faults.add("a bad cursor gives the first page")
                .caughtBy("CAT-24", "-> [] expected: invalid_cursor")
                .in(() -> new SoundSessions() {
                    @Override
                    public CatalogPage list(CatalogQuery query) {
                        try {
                            return super.list(query);
                        } catch (InvalidCursorException e) {
                            return super.list(query.withCursor(null));
                        }
                    }
                });

        faults.add("filters apply after the limit")
                .caughtBy("CAT-21", "list 1 archived -> [] and a cursor")
                .in(() -> new SoundSessions() {
                    @Override
                    public CatalogPage list(CatalogQuery query) {
                        CatalogPage page = super.list(query.withWorkspace(null).withArchived(null));
                        return new CatalogPage(
                                page.entries().stream()
                                        .filter(entry -> query.matches(entry.summary()))
                                        .toList(),
                                page.nextCursor());
                    }
                });
    }
}
