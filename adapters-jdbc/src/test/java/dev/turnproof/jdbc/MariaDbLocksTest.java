package dev.turnproof.jdbc;

import static dev.turnproof.jdbc.Samples.SCOPE;
import static dev.turnproof.jdbc.Samples.session;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MariaDbLocksTest {
    @Test
    void aWriteOutlastsTheServersLockWaitTimeout(@TempDir Path directory) throws Exception {
        try (var tables = new Tables(TestDatabase.MARIADB, directory)) {
            tables.pool.setConnectionInitSql("SET innodb_lock_wait_timeout = 1");
            tables.open().close();
            var timedOut = new CompletableFuture<SQLException>();
            DataSource watched = Intercepted.noting(tables.pool, timedOut::complete);
            try (JdbcStore store = tables.builder(watched).open()) {
                long revision = store.sessions(SCOPE).create(session("s"));

                CompletableFuture<Long> update = tables.sql(sql -> {
                    sql.number("SELECT revision FROM turnproof_sessions FOR UPDATE");
                    var waiting = CompletableFuture.supplyAsync(
                            () -> store.sessions(SCOPE).update(session("s", "a"), revision));
                    assertThat(timedOut.orTimeout(1, TimeUnit.MINUTES).join().getErrorCode())
                            .isEqualTo(1205);
                    return waiting;
                });

                assertThat(update.join()).isGreaterThan(revision);
            }
        }
    }
}
