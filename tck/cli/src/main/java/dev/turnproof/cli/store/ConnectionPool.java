package dev.turnproof.cli.store;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;

/** Waits long for a pool that is busy, and only briefly for a database that is down. HikariCP has one timeout for both. */
final class ConnectionPool extends HikariDataSource {

    private static final Duration WHEN_DOWN = Duration.ofMillis(1_250);
    private static final Duration WHEN_BUSY = Duration.ofSeconds(30);

    ConnectionPool() {
        setConnectionTimeout(WHEN_DOWN.toMillis());
        setValidationTimeout(1_000);
    }

    @Override
    public Connection getConnection() throws SQLException {
        long start = System.nanoTime();
        while (true) {
            try {
                return super.getConnection();
            } catch (SQLTransientConnectionException e) {
                // The timeout has a cause when the pool's latest try to connect has failed.
                if (e.getCause() != null || System.nanoTime() - start > WHEN_BUSY.toNanos()) {
                    throw e;
                }
            }
        }
    }
}
