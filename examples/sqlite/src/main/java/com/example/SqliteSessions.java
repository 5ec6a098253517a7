package com.example;

import dev.turnproof.api.error.AlreadyExistsException;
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
import dev.turnproof.api.store.Store;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Stream;

/** Sessions in one SQLite table. Each write is one statement, which checks and changes in one atomic step. */
public record SqliteSessions(Connection connection, Scope scope) implements SessionRepository {
    // Each save makes a new row, and AUTOINCREMENT never repeats a number, so revisions rise even across a delete.
    private static final String SCHEMA = """
            CREATE TABLE IF NOT EXISTS sessions (revision INTEGER PRIMARY KEY AUTOINCREMENT,
                scope TEXT, id TEXT, sort_key BLOB, summary TEXT, body TEXT, UNIQUE (scope, id));
            CREATE INDEX IF NOT EXISTS catalog ON sessions (scope, sort_key)""";
    private static final String SAVE = """
            REPLACE INTO sessions SELECT NULL, ?1, ?2, ?4, ?5, ?6
            WHERE ?3 IS (SELECT revision FROM sessions WHERE scope = ?1 AND id = ?2) RETURNING id, revision""";
    private static final String DELETE =
            "DELETE FROM sessions WHERE scope = ? AND id = ? AND revision = ? RETURNING id, revision";
    private static final String READ = "SELECT body, revision FROM sessions WHERE scope = ? AND id = ?";
    private static final String LIST = """
            SELECT summary, revision FROM sessions WHERE scope = ?1 AND sort_key > ?2
            AND (?3 IS NULL OR summary ->> 'workspaceId' = ?3)
            AND (?4 IS NULL OR (summary ->> 'archivedAt' NOT NULL) = ?4) ORDER BY sort_key LIMIT ?5 + 1""";

    private record Row(String text, long revision) {}

    public static Store open(Path file) throws SQLException {
        var connection = DriverManager.getConnection("jdbc:sqlite:" + file + "?busy_timeout=30000&journal_mode=WAL");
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
        return save(session, null).orElseThrow(() -> new AlreadyExistsException(session.id()));
    }

    @Override
    public Optional<StoredSession> read(String id) {
        return query(READ, id).findFirst().map(row -> new StoredSession(Session.decode(row.text), row.revision));
    }

    @Override
    public long update(Session session, long expected) {
        Optional<Long> saved;
        while ((saved = save(session, expected)).isEmpty()) {
            refuseUnlessAt(session.id(), expected);
        }
        return saved.get();
    }

    @Override
    public void delete(String id, long expected) {
        while (query(DELETE, id, expected).findFirst().isEmpty()) {
            refuseUnlessAt(id, expected);
        }
    }

    @Override
    public CatalogPage list(CatalogQuery page) {
        var entries = query(LIST, page.afterSortKey(), page.workspaceId(), page.archived(), page.limit())
                .map(row -> new CatalogEntry(SessionSummary.decode(row.text), row.revision));
        return CatalogPage.of(page, entries.toList());
    }

    /** Says why a write matched no row, and returns only if another writer has just made that revision. */
    private void refuseUnlessAt(String id, long expected) {
        Revisions.require(id, read(id).map(StoredSession::revision), expected);
    }

    /** Gives the new revision if the stored one was as expected, where null expects no session. */
    private Optional<Long> save(Session session, Long expected) {
        var head = session.summary();
        var saved = query(SAVE, head.id(), expected, head.position().sortKey(), head.encode(), session.encode());
        return saved.findFirst().map(Row::revision);
    }

    /** The scope is every statement's first parameter. */
    private Stream<Row> query(String sql, Object... values) {
        synchronized (connection) {
            try (var statement = connection.prepareStatement(sql)) {
                statement.setString(1, scope.id());
                for (int i = 0; i < values.length; i++) {
                    statement.setObject(i + 2, values[i]);
                }
                var found = Stream.<Row>builder();
                for (var rows = statement.executeQuery(); rows.next(); ) {
                    found.add(new Row(rows.getString(1), rows.getLong(2)));
                }
                return found.build();
            } catch (SQLException e) {
                throw new StorageException("SQLite failed", e);
            }
        }
    }
}
