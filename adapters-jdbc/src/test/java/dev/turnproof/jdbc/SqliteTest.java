package dev.turnproof.jdbc;

import static dev.turnproof.jdbc.Samples.HUGE;
import static dev.turnproof.jdbc.Samples.SCOPE;
import static dev.turnproof.jdbc.Samples.session;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.store.Store;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqliteTest {
    private Tables tables;

    @BeforeEach
    void connect(@TempDir Path directory) throws Exception {
        tables = new Tables(TestDatabase.SQLITE, directory);
    }

    @AfterEach
    void close() {
        tables.close();
    }

    @ParameterizedTest
    @CsvSource({"3.9.2, delete", "3.51.2, delete", "3.51.3, wal", "3.100.0, wal"})
    void aNewFileGetsWalModeOnlyFromAVersionThatKeepsItsCommits(String version, String mode) throws SQLException {
        try (Connection connection = DriverManager.getConnection(tables.url)) {
            var dialect = new SqliteDialect();
            var sql = new Sql(connection, dialect, text -> text.replace("sqlite_version()", "'" + version + "'"));

            dialect.prepareForTables(sql);

            assertThat(sql.query("PRAGMA journal_mode", row -> row.getString(1)))
                    .containsExactly(mode);
        }
    }

    @Test
    void aFullDiskLeavesTheConnectionAsItWas() throws SQLException {
        tables.open().close();
        try (Connection only = DriverManager.getConnection(tables.url + "&max_page_count=100")) {
            only.setAutoCommit(false);
            DataSource lending = Intercepted.around(tables.pool, (target, method, proceed) -> {
                boolean keptOpen = target instanceof Connection && method.equals("close");
                return target instanceof DataSource || keptOpen ? only : proceed.call();
            });
            try (Store store = tables.builder(lending).open()) {
                assertThatThrownBy(() -> store.sessions(SCOPE).create(session("s", HUGE)))
                        .isInstanceOf(StorageException.class)
                        .hasMessageContaining("SQLITE_FULL");

                assertThat(only.getAutoCommit()).isFalse();
                assertThat(store.sessions(SCOPE).create(session("s"))).isPositive();
            }
        }
    }

    @Test
    void aWriterThatSpentItsPatienceInTheQueueTriesOnlyOnce() {
        Duration patience = Duration.ofMillis(200);
        var database = new Database(tables.pool, TableNames.DEFAULT, patience);
        var attempts = new AtomicInteger();
        var second = new FutureTask<>(() -> database.transaction(sql -> {
            attempts.incrementAndGet();
            throw new SQLException("database is locked", null, 5);
        }));

        database.change(sql -> {
            var thread = new Thread(second);
            thread.start();
            await().until(() -> thread.getState() == Thread.State.WAITING);
            await().pollDelay(patience).until(() -> true);
        });

        assertThatThrownBy(second::get).hasCauseInstanceOf(StorageException.class);
        assertThat(attempts).hasValue(1);
    }
}
