package dev.turnproof.jdbc;

import dev.turnproof.api.error.StorageException;
import java.sql.SQLException;
import java.util.List;

final class H2Dialect implements Dialect {
    private static final int LOCK_TIMEOUT = 50200;

    /** Not found, not found though a similar name is, and not found in an empty database. */
    private static final List<Integer> TABLE_NOT_FOUND = List.of(42102, 42103, 42104);

    @Override
    public String name() {
        return "h2";
    }

    @Override
    public boolean hasOneWriter() {
        return true;
    }

    /**
     * Every call ends with a checkpoint. After a kill, one that had met another call's open transaction can leave a row
     * locked for good.
     */
    @Override
    public boolean hasOneCaller() {
        return true;
    }

    /** An interrupt during file access closes the file, and the whole database with it. */
    @Override
    public boolean breaksOnInterrupt() {
        return true;
    }

    /** LIMIT is an error in some compatibility modes. */
    @Override
    public String limited(String select) {
        return "(" + select + " FETCH FIRST ? ROWS ONLY)";
    }

    /**
     * A rollback that meets a checkpoint can put a locked row's old value back twice, the second time over what the next
     * holder of the lock has committed.
     */
    @Override
    public void unlock(Sql sql) throws SQLException {
        commit(sql);
    }

    /** H2 shows a commit to others at once but writes it up to half a second later, and never syncs it. */
    @Override
    public void makeDurable(Sql sql) throws SQLException {
        sql.execute("CHECKPOINT SYNC");
    }

    /** Once 2.5 has reused space in its file, its recovery from a kill goes back to an older state. */
    @Override
    public void requireSound(Sql sql) throws SQLException {
        if (sql.number("SELECT 1 WHERE H2VERSION() LIKE '2.5.%' AND DATABASE_PATH() IS NOT NULL")
                .isPresent()) {
            throw new StorageException("H2 2.5 can lose committed writes when its process is killed; use 2.6 or later");
        }
    }

    @Override
    public boolean isContention(SQLException e) {
        return Dialect.super.isContention(e) || e.getErrorCode() == LOCK_TIMEOUT;
    }

    @Override
    public boolean isMissingTable(SQLException e) {
        return TABLE_NOT_FOUND.contains(e.getErrorCode());
    }
}
