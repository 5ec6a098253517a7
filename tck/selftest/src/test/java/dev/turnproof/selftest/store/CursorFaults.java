package dev.turnproof.selftest.store;

import dev.turnproof.api.error.InvalidCursorException;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogPosition;
import dev.turnproof.api.session.CatalogQuery;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/** Walks through the catalog that lose their way. */
final class CursorFaults {
    private CursorFaults() {}

    static void addTo(Faults faults) {
        faults.add("the cursor holds only a time")
                .from("elizaOS/eliza#28753")
                .caughtBy("CAT-20", "is missing")
                .in(() -> new SoundSessions() {
                    @Override
                    boolean isAfter(CatalogPosition position, CatalogPosition cursor) {
                        return tiesBy(Comparator.comparing(id -> 0)).compare(position, cursor) > 0;
                    }
                });

        faults.add("every full page has a cursor")
                .caughtBy("CAT-20", "and a cursor expected:")
                .in(() -> new SoundSessions() {
                    @Override
                    CatalogPage page(CatalogQuery query, List<CatalogEntry> following) {
                        return super.page(
                                query,
                                following.size() == query.limit()
                                        ? Stream.concat(following.stream(), following.stream())
                                                .toList()
                                        : following);
                    }
                });

        faults.add("later pages forget the filters")
                .caughtMatching("CAT-21", "list \\d (un)?archived after .* expected:")
                .changingQueries(query -> query.cursor() == null
                        ? query
                        : query.withArchived(null).withWorkspace(null));

        faults.add("the cursor names a session whose place is looked up again")
                .caughtBy("CAT-22", "did not change during the walk")
                .in(() -> new SoundSessions() {
                    @Override
                    boolean isAfter(CatalogPosition position, CatalogPosition cursor) {
                        return super.isAfter(
                                position,
                                read(cursor.id())
                                        .map(anchor ->
                                                anchor.session().summary().position())
                                        .orElse(cursor));
                    }
                });

        faults.add("a cursor can be used only once")
                .caughtBy("CAT-23", "-> invalid_cursor")
                .in(() -> new SoundSessions() {
                    private final Map<String, String> handles = new HashMap<>();
                    private int issued;

                    @Override
                    public CatalogPage list(CatalogQuery query) {
                        CatalogPage page = super.list(query.withCursor(
                                query.cursor() == null
                                        ? null
                                        : Objects.requireNonNullElse(handles.remove(query.cursor()), "spent")));
                        String handle = page.nextCursor() == null ? null : "walk" + ++issued;
                        handles.put(handle, page.nextCursor());
                        return new CatalogPage(page.entries(), handle);
                    }
                });

        faults.add("a bad cursor is an untyped error")
                .caughtBy("CAT-24", "-> an error expected: invalid_cursor")
                .changingQueries(query -> {
                    Base64.getUrlDecoder().decode(Objects.requireNonNullElse(query.cursor(), ""));
                    return query;
                });

        faults.add("a cursor is decoded but not validated")
                .caughtBy("CAT-25", "-> an error expected: invalid_cursor")
                .in(() -> new SoundSessions() {
                    @Override
                    public CatalogPage list(CatalogQuery query) {
                        try {
                            return super.list(query);
                        } catch (InvalidCursorException e) {
                            throw query.cursor().matches("[\\w=-]+")
                                    ? new IndexOutOfBoundsException("the cursor has no second part")
                                    : e;
                        }
                    }
                });

        faults.add("the cursor's id ends at the first separator")
                .caughtMatching("CAT-26", "list 1 after .* expected:")
                .changingQueries(query -> query.withCursor(query.after()
                        .map(at -> new CatalogPosition(
                                        at.pinned(), at.updatedAt(), at.id().split("\\|")[0])
                                .cursor())
                        .orElse(null)));

        faults.add("a cursor is signed with the instance's own key")
                .caughtBy("CAT-27", "-> invalid_cursor")
                .caughtBy("DUR-05", "-> invalid_cursor")
                .in(() -> new SoundSessions() {
                    private final String signature = UUID.randomUUID() + ".";

                    @Override
                    public CatalogPage list(CatalogQuery query) {
                        CatalogPage page = super.list(query.withCursor(
                                query.cursor() == null ? null : query.cursor().replace(signature, "")));
                        return new CatalogPage(
                                page.entries(), page.nextCursor() == null ? null : signature + page.nextCursor());
                    }
                });
    }
}
