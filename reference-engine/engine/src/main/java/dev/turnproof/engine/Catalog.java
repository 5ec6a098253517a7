package dev.turnproof.engine;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.SessionRecords;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The store's catalog, without tombstones. */
record Catalog(SessionRecords records, Scope scope) {
    /** Reads on past hidden entries, never asking for more than still fits, so that the store's cursor stays right. */
    CatalogPage page(CatalogQuery query, boolean withOneOffs) {
        var entries = new ArrayList<CatalogEntry>();
        String cursor = query.cursor();
        do {
            CatalogPage page = records.list(
                    scope,
                    new CatalogQuery(query.limit() - entries.size(), cursor, query.workspaceId(), query.archived()));
            page.entries().stream().filter(entry -> shown(entry, withOneOffs)).forEach(entries::add);
            cursor = page.nextCursor();
        } while (cursor != null && entries.size() < query.limit());
        return new CatalogPage(entries, cursor);
    }

    List<CatalogEntry> reusable() {
        return records.listAll(scope, false).stream()
                .filter(entry -> shown(entry, false))
                .toList();
    }

    List<CatalogEntry> oneOffs() {
        return records.listAll(scope, null).stream().filter(Catalog::isOneOff).toList();
    }

    /** Pinned sessions come first whatever their age, so the newest is among them or is the first after them. */
    Optional<CatalogEntry> latest() {
        var candidates = new ArrayList<CatalogEntry>();
        CatalogQuery query = CatalogQuery.first(20).withArchived(false);
        CatalogPage page;
        do {
            page = page(query, false);
            candidates.addAll(page.entries());
            query = query.withCursor(page.nextCursor());
        } while (page.nextCursor() != null
                && candidates.get(candidates.size() - 1).summary().pinned());
        return candidates.stream()
                .max(Comparator.comparing(entry -> entry.summary().updatedAt()));
    }

    private static boolean shown(CatalogEntry entry, boolean withOneOffs) {
        return !Head.isTombstone(entry.summary()) && (withOneOffs || !isOneOff(entry));
    }

    private static boolean isOneOff(CatalogEntry entry) {
        return entry.summary().retention().equals(Conversation.ONE_OFF);
    }
}
