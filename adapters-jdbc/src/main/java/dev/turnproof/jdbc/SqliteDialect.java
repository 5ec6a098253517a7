package dev.turnproof.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;

final class SqliteDialect implements Dialect {
    private static final int BUSY = 5;
    private static final int LOCKED = 6;

    /** Before it, a checkpoint that races another connection's write can lose a commit (the "WAL-reset bug"). */
    private static final int[] FIRST_SOUND_WAL = {3, 51, 3};

    @Override
    public String name() {
        return "sqlite";
    }

    @Override
    public boolean hasSchemas() {
        return false;
    }

    @Override
    public boolean hasOneWriter() {
        return true;
    }

    @Override
    public int isolation() {
        return Connection.TRANSACTION_SERIALIZABLE;
    }

    @Override
    public String forUpdate() {
        return "";
    }

    @Override
    public String limited(String select) {
        return "SELECT * FROM " + Dialect.super.limited(select);
    }

    @Override
    public String positionIn(String column) {
        return "instr(" + column + ", ?)";
    }

    /** A transaction that starts as a reader cannot wait for the write lock, so this one takes it first. */
    @Override
    public void begin(Sql sql) throws SQLException {
        sql.execute("BEGIN IMMEDIATE");
    }

    @Override
    public void commit(Sql sql) throws SQLException {
        sql.execute("COMMIT");
    }

    /** After some errors, such as a full disk, SQLite has rolled back by itself. */
    @Override
    public void rollback(Sql sql) throws SQLException {
        try {
            sql.execute("ROLLBACK");
        } catch (SQLException e) {
            if (!says(e, "no transaction is active")) {
                throw e;
            }
        }
    }

    /** The journal mode belongs to the whole file, so only a new file gets the one that lets reads go on. */
    @Override
    public void prepareForTables(Sql sql) throws SQLException {
        if (sql.number("PRAGMA page_count").orElse(0L) == 0 && Arrays.compare(version(sql), FIRST_SOUND_WAL) >= 0) {
            sql.execute("PRAGMA journal_mode = WAL");
        }
    }

    @Override
    public boolean isContention(SQLException e) {
        return e.getErrorCode() == BUSY || e.getErrorCode() == LOCKED;
    }

    @Override
    public boolean isMissingTable(SQLException e) {
        return says(e, "no such table");
    }

    private static int[] version(Sql sql) throws SQLException {
        String version =
                sql.query("SELECT sqlite_version()", row -> row.getString(1)).get(0);
        return Arrays.stream(version.split("\\.")).mapToInt(Integer::parseInt).toArray();
    }

    /** Most of SQLite's errors share one code. */
    private static boolean says(SQLException e, String words) {
        return String.valueOf(e.getMessage()).contains(words);
    }
}
