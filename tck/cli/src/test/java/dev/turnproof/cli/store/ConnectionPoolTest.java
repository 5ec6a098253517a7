package dev.turnproof.cli.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ConnectionPoolTest {

    /** The timeout is below the wait for a busy pool. */
    @Test
    @Timeout(25)
    void failsSoonWithoutADatabaseThenRecoversAndOutwaitsOtherCallers(@TempDir Path folder) throws Exception {
        Path missing = folder.resolve("missing");
        try (var pool = new ConnectionPool()) {
            pool.setJdbcUrl("jdbc:sqlite:" + missing.resolve("db"));
            pool.setMaximumPoolSize(1);
            pool.setInitializationFailTimeout(-1);
            assertThatThrownBy(pool::getConnection).hasCauseInstanceOf(SQLException.class);

            Files.createDirectory(missing);
            while (pool.getHikariPoolMXBean().getTotalConnections() == 0) {
                Thread.sleep(20);
            }
            var second = new FutureTask<Connection>(pool::getConnection);
            try (Connection unused = pool.getConnection()) {
                new Thread(second).start();
                assertThatThrownBy(() -> second.get(1_500, TimeUnit.MILLISECONDS))
                        .isInstanceOf(TimeoutException.class);
            }
            assertThat(second.get().isValid(1)).isTrue();
        }
    }
}
