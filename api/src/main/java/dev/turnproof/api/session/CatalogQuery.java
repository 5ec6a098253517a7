package dev.turnproof.api.session;

import dev.turnproof.api.error.InvalidCursorException;
import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Limits;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Asks for one page of the catalog.
 *
 * @param limit 1 to 200
 * @param cursor the previous page's {@code nextCursor}, or {@code null} for the first page
 * @param workspaceId keeps exact matches, or {@code null} for any
 * @param archived keeps sessions that are or are not archived, or {@code null} for both
 */
public record CatalogQuery(
        int limit,
        @Nullable String cursor,
        @Nullable String workspaceId,
        @Nullable Boolean archived) {
    public CatalogQuery {
        Limits.requirePage(limit, Limits.CATALOG_PAGE);
        if (workspaceId != null) {
            Ids.require("workspace id", workspaceId);
        }
    }

    public static CatalogQuery first(int limit) {
        return new CatalogQuery(limit, null, null, null);
    }

    public CatalogQuery withCursor(@Nullable String cursor) {
        return new CatalogQuery(limit, cursor, workspaceId, archived);
    }

    public CatalogQuery withWorkspace(@Nullable String workspaceId) {
        return new CatalogQuery(limit, cursor, workspaceId, archived);
    }

    public CatalogQuery withArchived(@Nullable Boolean archived) {
        return new CatalogQuery(limit, cursor, workspaceId, archived);
    }

    public boolean matches(SessionSummary session) {
        return (workspaceId == null || workspaceId.equals(session.workspaceId()))
                && (archived == null || archived == session.archived());
    }

    /**
     * Where the page starts, for a store whose cursors come from {@link CatalogPage#of}.
     *
     * @throws InvalidCursorException if the cursor did not
     */
    public Optional<CatalogPosition> after() {
        return Optional.ofNullable(cursor).map(CatalogPosition::fromCursor);
    }

    /** The same as a {@linkplain CatalogPosition#sortKey() sort key}; for the first page, one below all others. */
    public byte[] afterSortKey() {
        return after().map(CatalogPosition::sortKey).orElseGet(() -> new byte[] {0});
    }
}
