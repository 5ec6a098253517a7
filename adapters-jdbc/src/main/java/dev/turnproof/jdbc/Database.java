package dev.turnproof.jdbc;

import dev.turnproof.api.error.StorageException;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;

/** Lends one connection to each piece of work, in the mode that it needs, and hands it back as it was. */
final class Database {
    private static final System.Logger LOG = System.getLogger(Database.class.getName());
    private static final Duration CONTENTION_LIMIT = Duration.ofSeconds(60);

    interface Work<T> {
        T run(Sql sql) throws SQLException;
    }

    interface Change {
        void run(Sql sql) throws SQLException;
    }

    private final DataSource dataSource;
    private final TableNames names;
    private final Dialect dialect;
    private final int poolIsolation;
    private final Map<String, String> renamed = new ConcurrentHashMap<>();
    /** SQLite's own waiting is sleep and retry, which starves some writers; a fair queue in front of it does not. */
    private final Semaphore writers;

    private Database(DataSource dataSource, TableNames names, Dialect dialect, int poolIsolation) {
        this.dataSource = dataSource;
        this.names = names;
        this.dialect = dialect;
        this.poolIsolation = poolIsolation;
        this.writers = new Semaphore(dialect.hasOneWriter() ? 1 : Integer.MAX_VALUE, true);
    }

    /** Asks for the pool's isolation level only here, because asking costs a round trip. */
    static Database of(DataSource dataSource, TableNames names) {
        try (Connection connection = dataSource.getConnection()) {
            var dialect = Dialect.of(connection.getMetaData().getDatabaseProductName());
            int isolation = connection.getTransactionIsolation();
            dialect.requireSound(new Sql(connection, dialect, names::applyTo));
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
            return new Database(dataSource, names, dialect, isolation);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    Dialect dialect() {
        return dialect;
    }

    /** For work that is a single statement, which is atomic and sees one instant by itself. */
    <T> T statement(Work<T> work) {
        long start = System.nanoTime();
        while (true) {
            try {
                return borrow(work);
            } catch (SQLException e) {
                if (!dialect.isContention(e) || System.nanoTime() - start > CONTENTION_LIMIT.toNanos()) {
                    throw failure(e);
                }
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(10_000_000));
            }
        }
    }

    <T> T transaction(Work<T> work) {
        writers.acquireUninterruptibly();
        try {
            return statement(sql -> {
                dialect.begin(sql);
                boolean committed = false;
                try {
                    T result = work.run(sql);
                    dialect.commit(sql);
                    committed = true;
                    return result;
                } finally {
                    if (!committed) {
                        tidy(sql, dialect::rollback);
                    }
                }
            });
        } finally {
            writers.release();
        }
    }

    void change(Change change) {
        transaction(sql -> {
            change.run(sql);
            return true;
        });
    }

    private <T> T borrow(Work<T> work) throws SQLException {
        try (var interrupts = new Interrupts();
                Connection connection = interrupts.connect(dataSource)) {
            return dialect.breaksOnInterrupt()
                    ? interrupts.shelter(() -> use(connection, work))
                    : use(connection, work);
        }
    }

    private <T> T use(Connection connection, Work<T> work) throws SQLException {
        var sql = new Sql(connection, dialect, text -> renamed.computeIfAbsent(text, names::applyTo));
        boolean poolAutoCommit = connection.getAutoCommit();
        try {
            setMode(connection, true, dialect.isolation());
            return work.run(sql);
        } finally {
            tidy(sql, unused -> setMode(connection, poolAutoCommit, poolIsolation));
            makeDurable(sql);
        }
    }

    private void setMode(Connection connection, boolean autoCommit, int isolation) throws SQLException {
        if (poolIsolation != dialect.isolation()) {
            connection.setAutoCommit(true);
            connection.setTransactionIsolation(isolation);
        }
        connection.setAutoCommit(autoCommit);
    }

    /** A failure here comes after the commit, so it must never lead to a second try. */
    private void makeDurable(Sql sql) {
        try {
            dialect.makeDurable(sql);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** A connection that cannot be tidied is given up, lest its next use commit half of our work. */
    private static void tidy(Sql sql, Change step) {
        try {
            step.run(sql);
        } catch (SQLException e) {
            LOG.log(Level.DEBUG, "giving up a connection that could not be reset", e);
            try {
                sql.connection().abort(Runnable::run);
            } catch (SQLException alreadyGone) {
                LOG.log(Level.DEBUG, "it could not be aborted either", alreadyGone);
            }
        }
    }

    private static StorageException failure(SQLException e) {
        // A failed batch quotes its values, which are somebody's conversation; the error behind it does not.
        SQLException cause = e.getNextException() == null ? e : e.getNextException();
        return new StorageException("the database failed: " + cause.getMessage(), cause);
    }
}
