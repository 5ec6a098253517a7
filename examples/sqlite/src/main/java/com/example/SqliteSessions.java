package com.example;

import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.error.NotFoundException;
import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogPage;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.SessionSummary;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Store;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Sessions in one SQLite table. Each write is one statement, which checks and changes in one atomic step. */
public record SqliteSessions(Connection connection, Scope scope) implements SessionRepository {
    // A deleted session keeps its row, without a body, so that the next one of that id gets a higher revision.
    private static final String SCHEMA = """
            PRAGMA busy_timeout = 30000;
            PRAGMA journal_mode = WAL;
            CREATE TABLE IF NOT EXISTS sessions (
                scope TEXT, id TEXT, revision INTEGER, sort_key BLOB, workspace TEXT, archived INTEGER,
                summary TEXT, body TEXT, PRIMARY KEY (scope, id));
            CREATE INDEX IF NOT EXISTS catalog ON sessions (scope, sort_key)""";
    private static final String CREATE = """
            INSERT INTO sessions VALUES (?1, ?2, ?3 + 1, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE
            SET (revision, sort_key, workspace, archived, summary, body) = (revision + 1, ?4, ?5, ?6, ?7, ?8)
            WHERE body IS NULL RETURNING revision""";
    private static final String UPDATE = """
            UPDATE sessions SET (revision, sort_key, workspace, archived, summary, body) = (?3 + 1, ?4, ?5, ?6, ?7, ?8)
            WHERE scope = ?1 AND id = ?2 AND revision = ?3 AND body NOT NULL RETURNING revision""";
    private static final String DELETE = """
            UPDATE sessions SET sort_key = NULL, workspace = NULL, summary = NULL, body = NULL
            WHERE scope = ?1 AND id = ?2 AND revision = ?3 AND body NOT NULL RETURNING revision""";
    private static final String READ =
            "SELECT revision, body FROM sessions WHERE scope = ? AND id = ? AND body NOT NULL";
    private static final String LIST = """
            SELECT revision, summary FROM sessions WHERE scope = ?1 AND sort_key > ?2
            AND (?3 IS NULL OR workspace = ?3) AND (?4 IS NULL OR archived = ?4) ORDER BY sort_key LIMIT ?5 + 1""";

    public static Store open(Path file) throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        try (var statement = connection.createStatement()) {
            statement.executeUpdate(SCHEMA);
        }
        return Store.builder()
                .sessions(scope -> new SqliteSessions(connection, scope))
                .closing(connection)
                .build();
    }

    @Override
    public long create(Session session) {
        return write(CREATE, session, 0).orElseThrow(() -> new AlreadyExistsException(session.id()));
    }

    @Override
    public Optional<StoredSession> read(String id) {
        return query(READ, row -> new StoredSession(Session.decode(row.getString(2)), row.getLong(1)), id).stream()
                .findFirst();
    }

    @Override
    public long update(Session session, long expected) {
        while (write(UPDATE, session, expected).isEmpty()) {
            refuseUnlessAt(session.id(), expected);
        }
        return expected + 1;
    }

    @Override
    public void delete(String id, long expected) {
        while (query(DELETE, row -> true, id, expected).isEmpty()) {
            refuseUnlessAt(id, expected);
        }
    }

    @Override
    public CatalogPage list(CatalogQuery page) {
        Row<CatalogEntry> entry =
                row -> new CatalogEntry(SessionSummary.fromJson(JsonObject.parse(row.getString(2))), row.getLong(1));
        return CatalogPage.of(
                page, query(LIST, entry, page.afterSortKey(), page.workspaceId(), page.archived(), page.limit()));
    }

    /** Says why a write matched no row. It returns only if another writer has just brought the session to that revision. */
    private void refuseUnlessAt(String id, long expected) {
        long actual = read(id).orElseThrow(() -> new NotFoundException(id)).revision();
        if (actual != expected) {
            throw new RevisionConflictException(id, actual);
        }
    }

    private Optional<Long> write(String sql, Session session, long revision) {
        SessionSummary head = session.summary();
        Object[] values = {
            head.id(),
            revision,
            head.position().sortKey(),
            head.workspaceId(),
            head.archived(),
            head.toJson().toString(),
            session.encode()
        };
        return query(sql, row -> row.getLong(1), values).stream().findFirst();
    }

    /** The scope is every statement's first parameter. */
    private <T> List<T> query(String sql, Row<T> reader, Object... values) {
        synchronized (connection) {
            try (var statement = connection.prepareStatement(sql)) {
                statement.setString(1, scope.id());
                for (int i = 0; i < values.length; i++) {
                    statement.setObject(i + 2, values[i]);
                }
                var found = new ArrayList<T>();
                for (ResultSet rows = statement.executeQuery(); rows.next(); ) {
                    found.add(reader.read(rows));
                }
                return found;
            } catch (SQLException e) {
                throw new StorageException("SQLite failed", e);
            }
        }
    }

    private interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }
}
