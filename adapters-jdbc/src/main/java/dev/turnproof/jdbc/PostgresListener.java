package dev.turnproof.jdbc;

import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/** Keeps one of the pool's connections on LISTEN, if the pool can spare it, and takes another when it breaks. */
final class PostgresListener {
    private static final System.Logger LOG = System.getLogger(PostgresListener.class.getName());
    private static final int POLL_MILLIS = 50;
    private static final int SPARE_MILLIS = 250;
    private static final long RECONNECT_MILLIS = 500;
    private static final long LONGEST_PAUSE_MILLIS = 600_000;
    private static final int QUIET_POLLS_BEFORE_PING = 200;

    private final DataSource dataSource;
    private final String channel;
    private final Consumer<String> onPayload;
    private final Runnable onListening;
    private final Thread thread = Daemons.named("turnproof-listen", this::run);
    private final AtomicBoolean started = new AtomicBoolean();
    private final CountDownLatch stopped = new CountDownLatch(1);

    /** @param onListening called after each LISTEN, since what was sent before it is lost */
    PostgresListener(DataSource dataSource, String channel, Consumer<String> onPayload, Runnable onListening) {
        this.dataSource = dataSource;
        this.channel = channel;
        this.onPayload = onPayload;
        this.onListening = onListening;
    }

    void start() {
        if (started.compareAndSet(false, true)) {
            thread.start();
        }
    }

    void stop() throws InterruptedException {
        stopped.countDown();
        thread.join(1_000);
    }

    private void run() {
        try {
            long pause = 0;
            while (!stopped.await(pause, TimeUnit.MILLISECONDS)) {
                pause = listenIfSpare()
                        ? RECONNECT_MILLIS
                        : Math.min(LONGEST_PAUSE_MILLIS, 2 * pause + RECONNECT_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns false if the pool had no connection to spare, or none that can listen. */
    private boolean listenIfSpare() throws InterruptedException {
        try (Connection connection = dataSource.getConnection()) {
            PGConnection driver = driverOf(connection);
            if (driver == null || !poolHasAnother()) {
                return false;
            }
            boolean poolAutoCommit = connection.getAutoCommit();
            connection.setAutoCommit(true);
            try (Statement statement = connection.createStatement()) {
                try {
                    statement.execute("LISTEN " + channel);
                    onListening.run();
                    deliver(driver, statement);
                } finally {
                    // If the connection broke, this is also how the pool learns of it.
                    statement.execute("UNLISTEN " + channel);
                    connection.setAutoCommit(poolAutoCommit);
                }
            }
        } catch (SQLException | RuntimeException e) {
            LOG.log(Level.DEBUG, "not listening for now; readers will poll", e);
        }
        return true;
    }

    private static @Nullable PGConnection driverOf(Connection connection) {
        try {
            return connection.unwrap(PGConnection.class);
        } catch (SQLException | NoClassDefFoundError e) {
            LOG.log(Level.DEBUG, "only pgJDBC can listen; readers will poll", e);
            return null;
        }
    }

    private void deliver(PGConnection connection, Statement statement) throws SQLException {
        for (long polls = 1; stopped.getCount() > 0; polls++) {
            for (PGNotification notification : connection.getNotifications(POLL_MILLIS)) {
                onPayload.accept(notification.getParameter());
                polls = 1;
            }
            if (polls % QUIET_POLLS_BEFORE_PING == 0) {
                // A connection that only receives would never notice that its peer is gone.
                statement.execute("SELECT 1");
            }
        }
    }

    /** A DataSource does not tell its size, and keeping the last connection of a pool would starve every call. */
    private boolean poolHasAnother() throws InterruptedException {
        var borrowed = new CountDownLatch(1);
        Daemons.named("turnproof-listen-probe", () -> {
                    try {
                        dataSource.getConnection().close();
                        borrowed.countDown();
                    } catch (SQLException e) {
                        LOG.log(Level.DEBUG, "the pool has no second connection", e);
                    }
                })
                .start();
        return borrowed.await(SPARE_MILLIS, TimeUnit.MILLISECONDS);
    }
}
