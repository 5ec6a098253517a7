package com.example;

import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Revisions;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.SessionSummary;
import dev.turnproof.api.session.StoredSession;
import java.sql.SQLException;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.springframework.core.NestedRuntimeException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** One tenant's sessions. Each call is a transaction that tells the row-level security policy whose it is. */
final class TenantSessions implements SessionRepository {
    private static final Pattern UUID_FORM = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;
    private final Scope tenant;

    TenantSessions(DataSource dataSource, Scope tenant) {
        this.jdbc = JdbcClient.create(dataSource);
        this.transactions = new TransactionTemplate(new JdbcTransactionManager(dataSource));
        this.tenant = tenant;
    }

    @Override
    public long create(Session session) {
        return asTenant(() -> {
            // Creates of one id take turns. Otherwise one could draw its revision, stall, and land after a later one
            // has come and gone.
            jdbc.sql("SELECT pg_advisory_xact_lock(hashtext(?))")
                    .param(tenant.id() + uuid(session.id()))
                    .query()
                    .listOfRows();
            if (lock(session.id()).isPresent()) {
                throw new AlreadyExistsException(session.id());
            }
            return write(session, """
                    INSERT INTO sessions (id, sort_key, summary, body)
                    VALUES (:id, :sortKey, :summary::jsonb, :body::jsonb) RETURNING revision""");
        });
    }

    @Override
    public Optional<StoredSession> read(String id) {
        return asTenant(() -> jdbc.sql("SELECT body, revision FROM sessions WHERE id = ?")
                .param(uuid(id))
                .query((row, n) -> new StoredSession(Session.decode(row.getString(1)), row.getLong(2)))
                .optional());
    }

    @Override
    public long update(Session session, long expectedRevision) {
        return asTenant(() -> {
            Revisions.require(session.id(), lock(session.id()), expectedRevision);
            return write(session, """
                    UPDATE sessions SET revision = DEFAULT, sort_key = :sortKey, summary = :summary::jsonb,
                    body = :body::jsonb WHERE id = :id RETURNING revision""");
        });
    }

    @Override
    public void delete(String id, long expectedRevision) {
        asTenant(() -> {
            Revisions.require(id, lock(id), expectedRevision);
            return jdbc.sql("DELETE FROM sessions WHERE id = ?").param(uuid(id)).update();
        });
    }

    @Override
    public CatalogPage list(CatalogQuery query) {
        return CatalogPage.of(
                query,
                asTenant(() -> jdbc.sql("""
                        SELECT summary, revision FROM sessions WHERE sort_key > :after
                        AND (:workspace::text IS NULL OR summary ->> 'workspaceId' = :workspace)
                        AND (:archived::boolean IS NULL OR (summary -> 'archivedAt' IS NOT NULL) = :archived)
                        ORDER BY sort_key LIMIT :limit + 1""")
                        .param("after", query.afterSortKey())
                        .param("workspace", query.workspaceId())
                        .param("archived", query.archived())
                        .param("limit", query.limit())
                        .query((row, n) -> new CatalogEntry(SessionSummary.decode(row.getString(1)), row.getLong(2)))
                        .list()));
    }

    private Optional<Long> lock(String id) {
        return jdbc.sql("SELECT revision FROM sessions WHERE id = ? FOR UPDATE")
                .param(uuid(id))
                .query(Long.class)
                .optional();
    }

    private long write(Session session, String sql) {
        return jdbc.sql(sql)
                .param("id", uuid(session.id()))
                .param("sortKey", session.summary().position().sortKey())
                .param("summary", session.summary().encode())
                .param("body", session.encode())
                .query(Long.class)
                .single();
    }

    private <T> T asTenant(Supplier<T> work) {
        try {
            return transactions.execute(transaction -> {
                jdbc.sql("SELECT set_config('app.tenant', ?, true)")
                        .param(uuid(tenant.id()).toString())
                        .query()
                        .listOfRows();
                return work.get();
            });
        } catch (NestedRuntimeException e) {
            // Class 22 is a value that the column cannot hold, such as U+0000 in jsonb.
            if (e.getCause() instanceof SQLException cause
                    && String.valueOf(cause.getSQLState()).startsWith("22")) {
                throw new RejectedException(cause.getMessage(), e);
            }
            throw new StorageException("PostgreSQL failed", e);
        }
    }

    /** Only one spelling is taken, or ids that differ in letter case would name one row. */
    private static UUID uuid(String id) {
        if (!UUID_FORM.matcher(id).matches()) {
            throw new RejectedException("an id must be a UUID in lower case");
        }
        return UUID.fromString(id);
    }
}
