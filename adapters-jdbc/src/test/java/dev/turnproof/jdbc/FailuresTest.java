package dev.turnproof.jdbc;

import static dev.turnproof.jdbc.Samples.SCOPE;
import static dev.turnproof.jdbc.Samples.session;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.store.Store;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** One failure is often followed by a second, while the store cleans up after the first. */
class FailuresTest extends OnEachDatabase {
    @Test
    void halfAWriteThatCannotBeRolledBackIsNeverCommitted() {
        DataSource failing = Intercepted.around(tables.pool, (target, method, proceed) -> {
            if (method.equals("executeBatch") || method.equals("rollback")) {
                throw new SQLException("out of memory");
            }
            return proceed.call();
        });
        tables.open().close();
        try (Store store = tables.builder(failing).open()) {
            assertThatThrownBy(() -> store.sessions(SCOPE).create(session("s", "a")))
                    .isInstanceOf(StorageException.class);
        }

        try (var other = Tables.pool(tables.url, 1);
                Store observer = tables.builder(other).open()) {
            assertThat(observer.sessions(SCOPE).read("s")).isEmpty();
        }
    }

    @Test
    void theFirstErrorIsTheOneReported() {
        var broken = new AtomicBoolean();
        DataSource failing = Intercepted.around(tables.pool, (target, method, proceed) -> {
            if (method.equals("executeBatch")) {
                broken.set(true);
                throw new SQLException("the disk is full");
            }
            Object result = proceed.call();
            if (method.equals("execute") && broken.get()) {
                throw new SQLException("the database is closed");
            }
            return result;
        });
        tables.open().close();
        try (Store store = tables.builder(failing).open()) {
            assertThatThrownBy(() -> store.sessions(SCOPE).create(session("s", "a")))
                    .hasMessageContaining("the disk is full");
        }
    }
}
