package dev.turnproof.jdbc;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogPosition;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.SessionSummary;
import dev.turnproof.api.session.StoredSession;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pages of sessions, by keyset on an index. */
record Catalog(Database database, Scope scope, Function<String, Optional<StoredSession>> heads) {
    private static final System.Logger LOG = System.getLogger(Catalog.class.getName());

    /** @param summary absent when a huge name made it too large for the row */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
    private record Row(byte[] sortKey, long revision, byte @Nullable [] summary) {
        String id() {
            return CatalogPosition.fromSortKey(sortKey).id();
        }
    }

    /** One query fills the page, unless it meets a damaged row. */
    CatalogPage page(CatalogQuery query) {
        var entries = new ArrayList<CatalogEntry>();
        byte[] after = query.afterSortKey();
        boolean more = true;
        while (more && entries.size() <= query.limit()) {
            byte[] from = after;
            List<Row> rows = database.statement(sql -> rows(sql, query, from));
            more = rows.size() > query.limit();
            for (Row row : rows) {
                try {
                    Optional<CatalogEntry> entry = entry(row);
                    if (entry.isEmpty()) {
                        return page(query);
                    }
                    entries.add(entry.get());
                } catch (JsonException | RejectedException | CorruptRecordException e) {
                    LOG.log(Level.WARNING, "the catalog leaves out the damaged session \"{0}\"", row.id());
                }
                after = row.sortKey();
            }
        }
        return CatalogPage.of(query, entries);
    }

    /** Empty if the head had to be read and has changed since the row was, which makes the page stale. */
    private Optional<CatalogEntry> entry(Row row) {
        byte[] summary = row.summary();
        return summary == null
                ? heads.apply(row.id()).map(StoredSession::entry).filter(entry -> entry.revision() == row.revision())
                : Optional.of(new CatalogEntry(SessionSummary.fromJson(JsonObject.parse(summary)), row.revision()));
    }

    private List<Row> rows(Sql sql, CatalogQuery query, byte[] after) throws SQLException {
        List<Row> rows = select(
                sql,
                query,
                after,
                row -> new Row(CatalogRange.sortKeyOf(row.getBytes(1)), row.getLong(2), row.getBytes(3)));
        return rows.stream()
                .sorted(Comparator.comparing(Row::sortKey, Arrays::compareUnsigned))
                .limit(query.limit() + 1L)
                .toList();
    }

    /** Both indexes keep archived sessions apart. Reading two ranges here spares every write two more indexes. */
    <T> List<T> select(Sql sql, CatalogQuery query, byte[] after, Sql.Reader<T> reader) throws SQLException {
        String key = query.workspaceId() == null ? "catalog_key" : "workspace_key";
        String index = query.workspaceId() == null ? "turnproof_catalog" : "turnproof_by_workspace";
        String select = sql.dialect()
                .limited("SELECT " + key + ", revision, summary FROM turnproof_sessions"
                        + sql.dialect().using(index) + " WHERE " + key + " > ? AND " + key + " < ? ORDER BY " + key);
        List<?> ranges = Stream.of(false, true)
                .filter(archived -> query.archived() == null || archived.equals(query.archived()))
                .map(archived -> new CatalogRange(scope, query.workspaceId(), archived))
                .map(range -> List.of(range.key(after), range.end(), query.limit() + 1))
                .toList();
        return sql.query(String.join(" UNION ALL ", Collections.nCopies(ranges.size(), select)), reader, ranges);
    }
}
