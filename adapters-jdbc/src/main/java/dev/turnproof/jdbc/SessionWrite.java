package dev.turnproof.jdbc;

import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionSummary;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/** The statements that store a head and its list items. It encodes them at once, so no lock is held meanwhile. */
final class SessionWrite {
    /** The record under which a head goes that is too large for its session's row. */
    static final long HEAD = 0;

    private static final String SET_HEAD = "UPDATE turnproof_sessions"
            + " SET catalog_key = ?, workspace_key = ?, summary = ?, head = ?, revision = ?, item_bytes =";
    private static final String ADD = SET_HEAD + " item_bytes + ?" + SessionKey.WHERE;
    static final String ADD_AT_REVISION = ADD + " AND revision = ? AND head IS NOT NULL";
    static final String INSERT_PART = "INSERT INTO turnproof_session_parts (scope, session_id, revision, part, data)";

    private final SessionKey key;
    private final byte[] head;
    private final byte[] items;
    private final List<?> columns;

    SessionWrite(SessionKey key, Session session) {
        this.key = key;
        this.head = session.head().json().toBytes();
        this.items = SessionCodec.encodeItems(session);
        SessionSummary summary = session.summary();
        byte[] entry = summary.toJson().toBytes();
        byte[] sortKey = summary.position().sortKey();
        String workspace = summary.workspaceId();
        this.columns = Arrays.asList(
                new CatalogRange(key.scope(), null, summary.archived()).key(sortKey),
                workspace == null ? null : new CatalogRange(key.scope(), workspace, summary.archived()).key(sortKey),
                entry.length <= Parts.BYTES ? entry : null,
                head.length <= Parts.BYTES ? head : null);
    }

    long create(Sql sql, long revision) throws SQLException {
        sql.update(
                "INSERT INTO turnproof_sessions (scope, session_id, catalog_key, workspace_key, summary, head,"
                        + " revision, item_bytes) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                key,
                columns,
                revision,
                items.length);
        return insertParts(sql, revision);
    }

    long replace(Sql sql, long revision) throws SQLException {
        sql.update(SET_HEAD + " ?" + SessionKey.WHERE, columns, revision, items.length, key);
        sql.update("DELETE FROM turnproof_session_parts" + SessionKey.WHERE, key);
        return insertParts(sql, revision);
    }

    long append(Sql sql, long revision) throws SQLException {
        sql.update(ADD, columns, revision, items.length, key);
        sql.update("DELETE FROM turnproof_session_parts" + SessionKey.WHERE + " AND revision = ?", key, HEAD);
        return insertParts(sql, revision);
    }

    /** Only PostgreSQL can write to two tables in one statement. */
    boolean fitsOneStatement(Dialect dialect) {
        return dialect instanceof PostgresDialect && head.length <= Parts.BYTES && items.length <= Parts.BYTES;
    }

    /** The usual append, revision check included, in one round trip. When it returns false, nothing has changed. */
    boolean tryAppend(Sql sql, long expected) throws SQLException {
        List<?> arguments = addingAt(expected);
        if (items.length == 0) {
            return sql.update(ADD_AT_REVISION, arguments) == 1;
        }
        String both = "WITH saved AS (" + ADD_AT_REVISION + " RETURNING scope, session_id, revision) " + INSERT_PART
                + " SELECT scope, session_id, revision, 0, ? FROM saved";
        return sql.update(both, arguments, items) == 1;
    }

    /** The parameters of {@link #ADD_AT_REVISION}. */
    List<?> addingAt(long expected) {
        return List.of(columns, expected + 1, items.length, key, expected);
    }

    byte[] items() {
        return items;
    }

    private long insertParts(Sql sql, long revision) throws SQLException {
        var parts = new Parts().add(revision, items);
        if (head.length > Parts.BYTES) {
            parts.add(HEAD, head);
        }
        parts.insert(sql, INSERT_PART + " VALUES (?, ?, ?, ?, ?)", key);
        return revision;
    }
}
