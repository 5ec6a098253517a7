package dev.turnproof.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.internal.JointAppends;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Revisions;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.StoredSession;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** A write locks the session's row, checks its revision and raises it by one, all in one transaction. */
final class JdbcSessions implements SessionRepository, JointAppends {
    private static final String REVISION = "SELECT revision FROM turnproof_sessions" + SessionKey.WHERE;
    private static final String READ = "SELECT 0, 0, head, revision, item_bytes FROM turnproof_sessions"
            + SessionKey.WHERE
            + " UNION ALL SELECT revision, part, data, NULL, NULL FROM turnproof_session_parts" + SessionKey.WHERE;

    private record Header(long revision, long itemBytes) {}

    private final Database database;
    private final Signals signals;
    private final Scope scope;

    JdbcSessions(Database database, Signals signals, Scope scope) {
        this.signals = signals;
        this.database = database;
        this.scope = scope;
    }

    @Override
    public long create(Session session) {
        var key = new SessionKey(scope, session.id());
        var write = new SessionWrite(key, session);
        return database.transaction(sql -> {
            long floor = Stripe.of(key).lock(sql);
            if (sql.number(REVISION, key).isPresent()) {
                throw new AlreadyExistsException(session.id());
            }
            return write.create(sql, floor + 1);
        });
    }

    @Override
    public long update(Session session, long expectedRevision) {
        var key = new SessionKey(scope, session.id());
        var write = new SessionWrite(key, session);
        return database.transaction(sql -> {
            lockAtRevision(sql, key, expectedRevision);
            return write.replace(sql, expectedRevision + 1);
        });
    }

    @Override
    public long append(Session addition, long expectedRevision) {
        var key = new SessionKey(scope, addition.id());
        var write = new SessionWrite(key, addition);
        if (write.fitsOneStatement(database.dialect())
                && database.statement(sql -> write.tryAppend(sql, expectedRevision))) {
            return expectedRevision + 1;
        }
        return database.transaction(sql -> {
            lockAtRevision(sql, key, expectedRevision);
            return write.append(sql, expectedRevision + 1);
        });
    }

    @Override
    public boolean sharesCommitsWith(EventLog events) {
        return database.dialect() instanceof PostgresDialect
                && events instanceof JdbcEvents own
                && own.isIn(database, scope);
    }

    @Override
    public OptionalLong tryAppend(
            Session addition, long expectedRevision, String logKey, String runId, EventBatch batch) {
        if (batch.events().stream()
                        .mapToLong(event -> event.json().encodedSize())
                        .sum()
                > Parts.BYTES) {
            return OptionalLong.empty();
        }
        var write = new SessionWrite(new SessionKey(scope, addition.id()), addition);
        var append = EventAppend.of(new SessionKey(scope, logKey), Ids.require("run id", runId), batch);
        if (!write.fitsOneStatement(database.dialect())
                || !database.statement(sql -> new JointWrite(write, append).tryAppend(sql, expectedRevision))) {
            return OptionalLong.empty();
        }
        signals.send(append.key().signal(runId));
        return OptionalLong.of(expectedRevision + 1);
    }

    /** Raising the stripe's floor keeps revisions rising for this id, with no row left that names it. */
    @Override
    public void delete(String sessionId, long expectedRevision) {
        var key = new SessionKey(scope, sessionId);
        var stripe = Stripe.of(key);
        database.change(sql -> {
            long floor = stripe.lock(sql);
            lockAtRevision(sql, key, expectedRevision);
            sql.update("DELETE FROM turnproof_sessions" + SessionKey.WHERE, key);
            sql.update("DELETE FROM turnproof_session_parts" + SessionKey.WHERE, key);
            stripe.setFloor(sql, Math.max(floor, expectedRevision));
        });
    }

    @Override
    public Optional<StoredSession> read(String sessionId) {
        return read(new SessionKey(scope, sessionId), true);
    }

    @Override
    public Optional<StoredSession> readHead(String sessionId) {
        return read(new SessionKey(scope, sessionId), false);
    }

    @Override
    public CatalogPage list(CatalogQuery query) {
        return new Catalog(database, scope, this::readHead).page(query);
    }

    /** A head that is too large for its row counts as a match. */
    @Override
    public List<String> searchHeads(List<String> texts) {
        String matches = (" OR " + database.dialect().positionIn("head") + " > 0").repeat(texts.size());
        return database.statement(sql -> sql.query(
                "SELECT session_id FROM turnproof_sessions WHERE scope = ? AND (head IS NULL" + matches + ")",
                row -> new String(row.getBytes(1), UTF_8),
                scope.id(),
                texts));
    }

    private Optional<StoredSession> read(SessionKey key, boolean withItems) {
        String query = withItems ? READ : READ + " AND revision = " + SessionWrite.HEAD;
        var rows = database.statement(
                sql -> Parts.read(sql, query, row -> new Header(row.getLong(4), row.getLong(5)), key, key));
        return rows.header().map(header -> {
            Map<Long, byte[]> records = rows.records();
            byte[] head = records.remove(SessionWrite.HEAD);
            long itemBytes =
                    records.values().stream().mapToLong(record -> record.length).sum();
            if (head == null || (withItems && itemBytes != header.itemBytes())) {
                throw new CorruptRecordException("session \"" + key.sessionId() + "\" has lost or gained rows");
            }
            return new StoredSession(SessionCodec.decode(key.sessionId(), head, records.values()), header.revision());
        });
    }

    private static void lockAtRevision(Sql sql, SessionKey key, long expected) throws SQLException {
        Revisions.require(key.sessionId(), sql.number(REVISION + sql.dialect().forUpdate(), key), expected);
    }
}
