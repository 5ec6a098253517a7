package dev.turnproof.jdbc;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.error.StoreException;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;

/** Runs one piece of work on a borrowed connection, in the mode that it needs, and leaves the connection as it was. */
final class Loan {
    private static final System.Logger LOG = System.getLogger(Loan.class.getName());

    private final Sql sql;
    private final Dialect dialect;
    private final Connection connection;
    private final int poolIsolation;
    private boolean unfinished;

    Loan(Sql sql, int poolIsolation) {
        this.sql = sql;
        this.dialect = sql.dialect();
        this.connection = sql.connection();
        this.poolIsolation = poolIsolation;
    }

    <T> T statement(Sql.Work<T> work) throws SQLException {
        boolean poolAutoCommit = connection.getAutoCommit();
        try {
            setMode(true, dialect.isolation());
            return durably(work);
        } finally {
            restore(poolAutoCommit);
        }
    }

    /** The work may refuse, with a {@link StoreException}, only before its first change. */
    <T> T transaction(Sql.Work<T> work) throws SQLException {
        return statement(unused -> {
            dialect.begin(sql);
            unfinished = true;
            try {
                T result = work.run(sql);
                dialect.commit(sql);
                unfinished = false;
                return result;
            } catch (StoreException refusal) {
                finish(dialect::unlock);
                throw refusal;
            } finally {
                if (unfinished) {
                    finish(dialect::rollback);
                }
            }
        });
    }

    private <T> T durably(Sql.Work<T> work) throws SQLException {
        T result;
        try {
            result = work.run(sql);
        } catch (StoreException refusal) {
            makeDurable();
            throw refusal;
        }
        makeDurable();
        return result;
    }

    /** A failure here comes after the commit, so it must never lead to a second try. */
    private void makeDurable() {
        try {
            dialect.makeDurable(sql);
        } catch (SQLException e) {
            throw new StorageException("the database could not sync: " + e.getMessage(), e);
        }
    }

    private void finish(Sql.Change ending) {
        try {
            ending.run(sql);
            unfinished = false;
        } catch (SQLException e) {
            giveUp(e);
        }
    }

    /** Turning auto-commit on would commit unfinished work, and H2 ignores the abort that should prevent it. */
    private void restore(boolean poolAutoCommit) {
        if (unfinished) {
            return;
        }
        try {
            setMode(poolAutoCommit, poolIsolation);
        } catch (SQLException e) {
            giveUp(e);
        }
    }

    private void setMode(boolean autoCommit, int isolation) throws SQLException {
        if (poolIsolation != dialect.isolation()) {
            setAutoCommit(true);
            connection.setTransactionIsolation(isolation);
        }
        setAutoCommit(autoCommit);
    }

    /** Connector/J makes a round trip even when nothing changes. */
    private void setAutoCommit(boolean autoCommit) throws SQLException {
        if (connection.getAutoCommit() != autoCommit) {
            connection.setAutoCommit(autoCommit);
        }
    }

    private void giveUp(SQLException reason) {
        LOG.log(Level.DEBUG, "giving up a connection that could not be reset", reason);
        try {
            connection.abort(Runnable::run);
        } catch (SQLException alreadyGone) {
            LOG.log(Level.DEBUG, "it could not be aborted either", alreadyGone);
        }
    }
}
