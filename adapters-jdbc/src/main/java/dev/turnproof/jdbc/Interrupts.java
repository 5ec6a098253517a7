package dev.turnproof.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.sql.DataSource;

/**
 * Sets a thread's interrupts aside until it is closed. Cancelling a run interrupts its thread, which may be writing for
 * other runs too.
 */
final class Interrupts implements AutoCloseable {
    private static final ExecutorService SHELTER =
            Executors.newCachedThreadPool(task -> Daemons.named("turnproof-jdbc", task));

    private boolean interrupted = Thread.interrupted();

    Connection connect(DataSource dataSource) throws SQLException {
        while (true) {
            try {
                return dataSource.getConnection();
            } catch (SQLException e) {
                if (!(e.getCause() instanceof InterruptedException)) {
                    throw e;
                }
                var unused = Thread.interrupted();
                interrupted = true;
            }
        }
    }

    /** Runs the work on a thread that nobody interrupts, and throws what it throws. */
    <T> T shelter(Callable<T> work) throws SQLException {
        Future<T> result = SHELTER.submit(work);
        while (true) {
            try {
                return result.get();
            } catch (InterruptedException e) {
                interrupted = true;
            } catch (ExecutionException e) {
                if (e.getCause() instanceof SQLException failure) {
                    throw failure;
                }
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw e.getCause() instanceof RuntimeException refusal ? refusal : new IllegalStateException(e);
            }
        }
    }

    @Override
    public void close() {
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
