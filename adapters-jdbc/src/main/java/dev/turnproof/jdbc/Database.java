package dev.turnproof.jdbc;

import dev.turnproof.api.error.StorageException;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;

/** Borrows a connection for each piece of work, and tries again when only other transactions were in its way. */
final class Database {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private interface Attempt<T> {
        T run(Loan loan) throws SQLException;
    }

    private final DataSource dataSource;
    private final TableNames names;
    private final Dialect dialect;
    private final int poolIsolation;
    private final long patienceNanos;
    private final Map<String, String> renamed = new ConcurrentHashMap<>();
    /** SQLite's own waiting is sleep and retry, which starves some writers; a fair queue in front of it does not. */
    private final Semaphore writers;

    Database(DataSource dataSource, TableNames names) {
        this(dataSource, names, PATIENCE);
    }

    /** Asks for the pool's isolation level only here, because asking costs a round trip. */
    Database(DataSource dataSource, TableNames names, Duration patience) {
        this.dataSource = dataSource;
        this.names = names;
        this.patienceNanos = patience.toNanos();
        try (Connection connection = dataSource.getConnection()) {
            this.dialect = Dialect.of(connection.getMetaData().getDatabaseProductName());
            this.poolIsolation = connection.getTransactionIsolation();
            dialect.requireSound(new Sql(connection, dialect, names::applyTo));
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
        } catch (SQLException e) {
            throw failure(e);
        }
        this.writers = new Semaphore(dialect.hasOneWriter() ? 1 : Integer.MAX_VALUE, true);
    }

    Dialect dialect() {
        return dialect;
    }

    TableNames names() {
        return names;
    }

    /** For work that is a single statement, which is atomic and sees one instant by itself. */
    <T> T statement(Sql.Work<T> work) {
        Attempt<T> attempt = loan -> loan.statement(work);
        return dialect.hasOneCaller() ? inTurn(attempt) : patiently(System.nanoTime(), attempt);
    }

    <T> T transaction(Sql.Work<T> work) {
        return inTurn(loan -> loan.transaction(work));
    }

    void change(Sql.Change change) {
        transaction(sql -> {
            change.run(sql);
            return true;
        });
    }

    /** Time in the queue counts, or the tenth writer behind a stuck process would wait ten times as long. */
    private <T> T inTurn(Attempt<T> attempt) {
        long start = System.nanoTime();
        writers.acquireUninterruptibly();
        try {
            return patiently(start, attempt);
        } finally {
            writers.release();
        }
    }

    private <T> T patiently(long start, Attempt<T> attempt) {
        while (true) {
            try {
                return once(attempt);
            } catch (SQLException e) {
                if (!dialect.isContention(e) || System.nanoTime() - start > patienceNanos) {
                    throw failure(e);
                }
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(10_000_000));
            }
        }
    }

    private <T> T once(Attempt<T> attempt) throws SQLException {
        try (var interrupts = new Interrupts();
                Connection connection = interrupts.connect(dataSource)) {
            var sql = new Sql(connection, dialect, text -> renamed.computeIfAbsent(text, names::applyTo));
            var loan = new Loan(sql, poolIsolation);
            return dialect.breaksOnInterrupt() ? interrupts.shelter(() -> attempt.run(loan)) : attempt.run(loan);
        }
    }

    /** The error that follows the first may be its reason, as when a pool times out, or only its consequence. */
    private static StorageException failure(SQLException e) {
        SQLException next = e.getNextException();
        if (next != null && e instanceof BatchUpdateException) {
            // A failed batch quotes its values, which are somebody's conversation; the error behind it does not.
            return failure(next);
        }
        return new StorageException(
                "the database failed: " + e.getMessage() + (next == null ? "" : "; " + next.getMessage()), e);
    }
}
