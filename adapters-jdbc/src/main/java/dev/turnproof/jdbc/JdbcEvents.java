package dev.turnproof.jdbc;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.internal.SmallReads;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Each log has a row with its last number and closed mark. An append locks that row, checks it and moves it on. */
final class JdbcEvents implements EventLog, SmallReads {
    private static final String WHERE_RUN = SessionKey.WHERE + " AND run_id = ?";
    private static final String READ = "SELECT seq, part, data, NULL, NULL FROM turnproof_events" + WHERE_RUN
            + " AND seq > ? AND seq <= ? UNION ALL SELECT 0, 0, NULL, last_seq, closed FROM turnproof_runs" + WHERE_RUN;

    private record Log(long lastSeq, boolean closed) {
        static final Log NEW = new Log(0, false);
    }

    private final Database database;
    private final EventGroups groups;
    private final TailReads tails;
    private final Signals signals;
    private final Scope scope;

    JdbcEvents(Database database, EventGroups groups, TailReads tails, Signals signals, Scope scope) {
        this.database = database;
        this.groups = groups;
        this.tails = tails;
        this.signals = signals;
        this.scope = scope;
    }

    boolean isIn(Database database, Scope scope) {
        return this.database == database && this.scope.equals(scope);
    }

    @Override
    public void append(String sessionId, String runId, EventBatch batch) {
        var append = EventAppend.of(new SessionKey(scope, sessionId), Ids.require("run id", runId), batch);
        if (!groups.tryAppend(append)) {
            database.change(sql -> append(sql, append));
        }
        signals.send(append.key().signal(runId));
    }

    private static void append(Sql sql, EventAppend append) throws SQLException {
        EventBatch batch = append.batch();
        var run = List.of(append.key(), append.runId());
        boolean starts = batch.firstSeq() == 1;
        if (starts) {
            Stripe.of(append.key()).lock(sql);
        }
        List<Log> found = sql.query(
                "SELECT last_seq, closed FROM turnproof_runs" + WHERE_RUN
                        + sql.dialect().forUpdate(),
                row -> new Log(row.getLong(1), row.getBoolean(2)),
                run);
        Log log = found.isEmpty() ? Log.NEW : found.get(0);
        batch.requireFollows(append.runId(), log.lastSeq(), log.closed());
        sql.update(
                starts
                        ? "INSERT INTO turnproof_runs (last_seq, closed, scope, session_id, run_id) VALUES (?, ?, ?, ?, ?)"
                        : "UPDATE turnproof_runs SET last_seq = ?, closed = ?" + WHERE_RUN,
                batch.lastSeq(),
                batch.close(),
                run);
        var parts = new Parts();
        long seq = batch.firstSeq();
        for (byte[] event : append.events()) {
            parts.add(seq++, event);
        }
        parts.insert(
                sql,
                "INSERT INTO turnproof_events (scope, session_id, run_id, seq, part, data) VALUES (?, ?, ?, ?, ?, ?)",
                run);
    }

    @Override
    public EventPage read(String sessionId, String runId, long afterSeq, int limit) {
        return tryRead(sessionId, runId, afterSeq, limit)
                .orElseGet(() -> read(new SessionKey(scope, sessionId), runId, afterSeq, lastWanted(afterSeq, limit)));
    }

    @Override
    public Optional<EventPage> tryRead(String sessionId, String runId, long afterSeq, int limit) {
        EventLog.requireReadable(sessionId, runId, afterSeq, limit);
        return tails.tryRead(new SessionKey(scope, sessionId), runId, afterSeq, lastWanted(afterSeq, limit));
    }

    private static long lastWanted(long afterSeq, int limit) {
        return Math.min(afterSeq, Long.MAX_VALUE - limit) + limit;
    }

    private EventPage read(SessionKey key, String runId, long afterSeq, long lastWanted) {
        var run = List.of(key, runId);
        var rows = database.statement(sql -> Parts.read(
                sql, READ, row -> new Log(row.getLong(4), row.getBoolean(5)), run, afterSeq, lastWanted, run));
        Log log = rows.header().orElse(Log.NEW);
        if (rows.records().size() != Math.max(0, Math.min(lastWanted, log.lastSeq()) - afterSeq)) {
            throw new CorruptRecordException("the log of run \"" + runId + "\" has lost or gained rows");
        }
        List<StoredEvent> events =
                rows.records().values().stream().map(StoredEvent::decode).toList();
        return new EventPage(events, log.lastSeq(), log.closed());
    }

    /** The lock keeps new logs out, and deleting the logs first waits for the appends that are under way. */
    @Override
    public void purge(String sessionId) {
        var key = new SessionKey(scope, sessionId);
        database.change(sql -> {
            Stripe.of(key).lock(sql);
            sql.update("DELETE FROM turnproof_runs" + SessionKey.WHERE, key);
            sql.update("DELETE FROM turnproof_events" + SessionKey.WHERE, key);
        });
    }

    @Override
    public Watch watch(String sessionId, String runId, Runnable wake) {
        return signals.watch(new SessionKey(scope, sessionId).signal(runId), wake);
    }
}
