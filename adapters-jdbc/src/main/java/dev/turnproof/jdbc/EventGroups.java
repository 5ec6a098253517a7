package dev.turnproof.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnproof.api.event.EventBatch;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * On PostgreSQL, stores the small appends of many runs in one statement and one commit. It is only a short cut: an
 * append that it does not store, for whatever reason, goes through its own transaction, which also finds the refusal.
 */
final class EventGroups {
    private static final int APPEND_BYTES = 64 << 10;

    /**
     * It skips a locked log, so a group never waits for another writer and cannot deadlock. A ctid is unique only within
     * one partition, should the table have several. The subqueries hide the group's size from the planner and make it expect one
     * row. If it saw the size it would plan every call anew, which takes longer than the call.
     */
    private static final String APPEND = """
            WITH wanted AS (
                SELECT free.tableoid AS home, free.ctid AS address, a.*
                FROM unnest((SELECT ?::bytea[]), (SELECT ?::bytea[]), (SELECT ?::bytea[]), (SELECT ?::bigint[]),
                            (SELECT ?::bigint[]), (SELECT ?::boolean[]), (SELECT ?::int[]))
                         WITH ORDINALITY AS a (scope, session_id, run_id, first_seq, last_seq, closed, earlier, member),
                     LATERAL (SELECT tableoid, ctid FROM turnproof_runs r
                              WHERE (r.scope, r.session_id, r.run_id) = (a.scope, a.session_id, a.run_id)
                                AND r.last_seq = a.first_seq - 1 AND NOT r.closed
                              FOR NO KEY UPDATE SKIP LOCKED) free
                LIMIT (SELECT NULL::int)
            ), moved AS (
                UPDATE turnproof_runs r SET last_seq = w.last_seq, closed = w.closed
                FROM wanted w WHERE r.ctid = w.address AND r.tableoid = w.home
                RETURNING w.*
            ), stored AS (
                INSERT INTO turnproof_events (scope, session_id, run_id, seq, part, data)
                SELECT m.scope, m.session_id, m.run_id, m.first_seq + e.place - 1, 0, e.data
                FROM moved m, unnest((?::bytea[])[m.earlier + 1 : m.earlier + 1 + m.last_seq - m.first_seq])
                         WITH ORDINALITY AS e (data, place)
            )
            SELECT member - 1 FROM moved""";

    /** A new log waits for the lock that a purge holds, so it goes alone, but still in one round trip. */
    private static final String START = """
            WITH started AS (
              INSERT INTO turnproof_runs (scope, session_id, run_id, last_seq, closed)
              SELECT ?, ?, ?, ?, ? FROM (SELECT FROM turnproof_locks WHERE stripe = ? FOR UPDATE) locked
              ON CONFLICT DO NOTHING
              RETURNING scope, session_id, run_id
            )
            INSERT INTO turnproof_events (scope, session_id, run_id, seq, part, data)
            SELECT scope, session_id, run_id, e.seq, 0, e.data
            FROM started, unnest(?::bytea[]) WITH ORDINALITY AS e (data, seq)""";

    private final Database database;
    private final SharedCall<EventAppend, Boolean> commits;

    EventGroups(Database database) {
        this.database = database;
        this.commits = new SharedCall<>(Duration.ofSeconds(1), group -> database.statement(sql -> append(sql, group)));
    }

    /** When it returns false, nothing has changed. */
    boolean tryAppend(EventAppend append) {
        if (!(database.dialect() instanceof PostgresDialect) || append.bytes() > APPEND_BYTES) {
            return false;
        }
        return append.batch().firstSeq() == 1
                ? database.statement(sql -> start(sql, append))
                : commits.submit(append).isPresent();
    }

    private static boolean start(Sql sql, EventAppend append) throws SQLException {
        EventBatch batch = append.batch();
        byte[][] events = append.events().toArray(byte[][]::new);
        return sql.update(
                        START,
                        append.key(),
                        append.runId(),
                        batch.lastSeq(),
                        batch.close(),
                        Stripe.of(append.key()).number(),
                        events)
                > 0;
    }

    private static Map<Integer, Boolean> append(Sql sql, List<EventAppend> group) throws SQLException {
        int size = group.size();
        byte[][] scopes = new byte[size][];
        byte[][] sessions = new byte[size][];
        byte[][] runs = new byte[size][];
        long[] firsts = new long[size];
        long[] lasts = new long[size];
        boolean[] closes = new boolean[size];
        int[] earlier = new int[size];
        var events = new ArrayList<byte[]>();
        for (int member = 0; member < size; member++) {
            EventAppend append = group.get(member);
            scopes[member] = append.key().scope().id().getBytes(UTF_8);
            sessions[member] = append.key().sessionId().getBytes(UTF_8);
            runs[member] = append.runId().getBytes(UTF_8);
            firsts[member] = append.batch().firstSeq();
            lasts[member] = append.batch().lastSeq();
            closes[member] = append.batch().close();
            earlier[member] = events.size();
            events.addAll(append.events());
        }
        byte[][] data = events.toArray(byte[][]::new);
        return sql
                .query(APPEND, row -> row.getInt(1), scopes, sessions, runs, firsts, lasts, closes, earlier, data)
                .stream()
                .collect(Collectors.toMap(member -> member, member -> true));
    }
}
