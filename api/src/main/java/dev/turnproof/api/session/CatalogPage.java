package dev.turnproof.api.session;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of the catalog.
 *
 * @param nextCursor present only if more follows
 */
public record CatalogPage(
        List<CatalogEntry> entries, @Nullable String nextCursor) {
    public CatalogPage {
        entries = List.copyOf(entries);
    }

    /** Cuts a page from the next matching entries in order. Fetch one more than the limit, to learn if more follows. */
    public static CatalogPage of(CatalogQuery query, List<CatalogEntry> following) {
        if (following.size() <= query.limit()) {
            return new CatalogPage(following, null);
        }
        CatalogEntry last = following.get(query.limit() - 1);
        return new CatalogPage(
                following.subList(0, query.limit()), last.summary().position().cursor());
    }
}
