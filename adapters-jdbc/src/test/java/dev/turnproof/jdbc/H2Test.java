package dev.turnproof.jdbc;

import static dev.turnproof.jdbc.Samples.SCOPE;
import static dev.turnproof.jdbc.Samples.session;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.store.Store;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class H2Test {
    @Test
    void aFileIsRefusedOnTheVersionThatLosesCommits(@TempDir Path directory) {
        String file = "jdbc:h2:" + directory.resolve("store");

        assertThatThrownBy(() -> checkAs("2.5.252", file))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("use 2.6");
        assertThatNoException().isThrownBy(() -> checkAs("2.4.240", file));
        assertThatNoException().isThrownBy(() -> checkAs("2.5.252", "jdbc:h2:mem:"));
    }

    /** The race in which a rollback undoes another's commit is too rare to wait for, so this watches the driver. */
    @Test
    void aRefusalIsNotRolledBack(@TempDir Path directory) throws Exception {
        try (var tables = new Tables(TestDatabase.H2, directory)) {
            var calls = new ArrayList<String>();
            DataSource watched = Intercepted.around(tables.pool, (target, method, proceed) -> {
                calls.add(method);
                return proceed.call();
            });
            try (Store store = tables.builder(watched).createTables().open()) {
                long revision = store.sessions(SCOPE).create(session("s"));
                calls.clear();

                assertThatThrownBy(() -> store.sessions(SCOPE).update(session("s"), revision + 1))
                        .isInstanceOf(RevisionConflictException.class);

                assertThat(calls).contains("commit").doesNotContain("rollback");
            }
        }
    }

    /** Only a rare kill shows the harm of a checkpoint beside a transaction, so this watches the driver too. */
    @Test
    void noTwoCallsOverlap(@TempDir Path directory) throws Exception {
        try (var tables = new Tables(TestDatabase.H2, directory)) {
            var inDriver = new AtomicInteger();
            var most = new AtomicInteger();
            DataSource watched = Intercepted.around(tables.pool, (target, method, proceed) -> {
                most.accumulateAndGet(inDriver.incrementAndGet(), Math::max);
                try {
                    return proceed.call();
                } finally {
                    inDriver.decrementAndGet();
                }
            });
            try (Store store = tables.builder(watched).createTables().open()) {
                Threads.together(4, thread -> {
                    for (int i = 0; i < 20; i++) {
                        store.sessions(SCOPE).create(session(thread + "-" + i));
                        store.sessions(SCOPE).read(thread + "-" + i);
                    }
                });
            }

            assertThat(most).hasValue(1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Strict", "Oracle", "MSSQLServer", "MySQL", "PostgreSQL;DATABASE_TO_LOWER=TRUE"})
    void aCompatibilityModeChangesNothing(String mode) {
        try (var tables = new Tables("jdbc:h2:mem:" + Tables.newPrefix() + ";MODE=" + mode, "chat_");
                Store store = tables.open()) {
            store.sessions(SCOPE).create(session("s"));

            assertThat(store.sessions(SCOPE).list(CatalogQuery.first(1)).entries())
                    .hasSize(1);
        }
    }

    private static void checkAs(String version, String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url)) {
            var dialect = new H2Dialect();
            dialect.requireSound(new Sql(connection, dialect, sql -> sql.replace("H2VERSION()", "'" + version + "'")));
        }
    }
}
