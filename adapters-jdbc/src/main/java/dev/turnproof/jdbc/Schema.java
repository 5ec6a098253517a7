package dev.turnproof.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnproof.api.error.StorageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Creates the tables from the dialect's SQL file and checks their version, which that file writes last. */
final class Schema {
    private static final int VERSION = 1;
    private static final int ATTEMPTS = 10;
    static final List<String> TABLES =
            List.of("schema", "locks", "sessions", "session_parts", "runs", "events", "artifacts", "artifact_parts");

    private final Database database;
    private final TableNames names;

    Schema(Database database) {
        this.database = database;
        this.names = database.names();
        if (names.schema() != null && !database.dialect().hasSchemas()) {
            throw new IllegalArgumentException("this database has no schemas; choose a table prefix instead");
        }
    }

    void requireCurrent() {
        long version = version()
                .orElseThrow(() -> new StorageException("the tables " + names.qualifiedPrefix()
                        + "* are missing: open the store with createTables(), or run dev/turnproof/jdbc/"
                        + fileName() + " from the turnproof-jdbc jar"));
        if (version != VERSION) {
            throw new StorageException("the tables " + names.qualifiedPrefix() + "* are at schema version " + version
                    + ", and this Turnproof knows only version " + VERSION + "; upgrade Turnproof to use them");
        }
    }

    /** Each file is one transaction or can be repeated, so a node that collides with another just looks again. */
    void createIfMissing() {
        for (int attempt = 1; version().isEmpty(); attempt++) {
            try {
                create();
                return;
            } catch (StorageException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
                LockSupport.parkNanos(attempt * 20_000_000L);
            }
        }
    }

    void drop() {
        database.change(sql -> {
            for (String table : TABLES) {
                sql.execute("DROP TABLE IF EXISTS turnproof_" + table);
            }
        });
    }

    String script() {
        return names.applyTo(file());
    }

    private void create() {
        database.statement(sql -> {
            sql.dialect().prepareForTables(sql);
            return true;
        });
        database.change(sql -> {
            for (String statement : file().replaceAll("--.*", "").strip().split(";")) {
                sql.execute(statement);
            }
        });
    }

    private Optional<Long> version() {
        return database.statement(sql -> {
            try {
                return sql.number("SELECT version FROM turnproof_schema ORDER BY version DESC");
            } catch (SQLException e) {
                if (sql.dialect().isMissingTable(e)) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    private String fileName() {
        return "schema/" + database.dialect().name() + "/V1__turnproof.sql";
    }

    private String file() {
        String name = fileName();
        try (InputStream in = Objects.requireNonNull(Schema.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
