package dev.turnproof.jdbc;

import dev.turnproof.api.event.EventBatch;
import java.sql.SQLException;
import java.util.List;

/** On PostgreSQL, a session's append and a log's in one statement, and so in one round trip and one commit. */
record JointWrite(SessionWrite session, EventAppend append) {
    private static final String RUN = " turnproof_runs" + SessionKey.WHERE + " AND run_id = ?";

    private static final String ITEMS_AND_EVENTS = ", items AS (" + SessionWrite.INSERT_PART + """
             SELECT scope, session_id, revision, 0, data FROM saved, (SELECT ?::bytea AS data) added WHERE data <> '')
            INSERT INTO turnproof_events (scope, session_id, run_id, seq, part, data)
            SELECT scope, session_id, run_id, ? + e.place, 0, e.data
            FROM moved, unnest(?::bytea[]) WITH ORDINALITY AS e (data, place)""";

    /** The session's revision keeps a purge away, so a new log needs no stripe. A racing first event fails the statement. */
    private static final String OPEN = "WITH saved AS (" + SessionWrite.ADD_AT_REVISION
            + " AND NOT EXISTS (SELECT FROM" + RUN + ") RETURNING scope, session_id, revision),"
            + " moved AS (INSERT INTO turnproof_runs (last_seq, closed, scope, session_id, run_id)"
            + " SELECT ?, ?, ?, ?, ? FROM saved RETURNING scope, session_id, run_id)"
            + ITEMS_AND_EVENTS;

    /** The session changes only once the log is locked at the right number, so the log's own update cannot miss. */
    private static final String EXTEND = "WITH saved AS (" + SessionWrite.ADD_AT_REVISION
            + " AND EXISTS (SELECT FROM" + RUN + " AND last_seq = ? AND NOT closed FOR NO KEY UPDATE)"
            + " RETURNING scope, session_id, revision),"
            + " moved AS (UPDATE turnproof_runs SET last_seq = ?, closed = ?" + SessionKey.WHERE
            + " AND run_id = ? AND EXISTS (SELECT FROM saved) RETURNING scope, session_id, run_id)"
            + ITEMS_AND_EVENTS;

    /** When it returns false, nothing has changed. */
    boolean tryAppend(Sql sql, long expectedRevision) throws SQLException {
        EventBatch batch = append.batch();
        long before = batch.firstSeq() - 1;
        List<?> run = List.of(append.key(), append.runId());
        return sql.update(
                        before == 0 ? OPEN : EXTEND,
                        session.addingAt(expectedRevision),
                        before == 0 ? run : List.of(run, before),
                        batch.lastSeq(),
                        batch.close(),
                        run,
                        session.items(),
                        before,
                        append.events().toArray(byte[][]::new))
                > 0;
    }
}
