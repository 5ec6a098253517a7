package dev.turnproof.jdbc;

import dev.turnproof.api.error.StorageException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;

/** What differs between databases, apart from their schema files. The defaults are standard SQL and JDBC. */
enum Dialect {
    POSTGRESQL {
        /** A node that vanishes without closing its connection would otherwise keep the lock for hours. */
        @Override
        String forUpdate() {
            return " AND set_config('idle_in_transaction_session_timeout', '30s', true) IS NOT NULL FOR UPDATE";
        }

        /** A limit that the planner cannot see makes it walk the index, even before it has statistics on a scope. */
        @Override
        String limited(String select) {
            return "(" + select + " LIMIT (SELECT ?))";
        }
    },

    /** MariaDB too. */
    MYSQL {
        /** Inside a UNION, MariaDB plans as if there were no limit, and so prefers a scan for a large scope. */
        @Override
        String using(String index) {
            return " FORCE INDEX (" + index + ")";
        }
    },

    H2 {
        private static final int LOCK_TIMEOUT = 50200;

        @Override
        boolean isContention(SQLException e) {
            return super.isContention(e) || e.getErrorCode() == LOCK_TIMEOUT;
        }

        /** Once 2.5 has reused space in its file, its recovery from a kill goes back to an older state. */
        @Override
        void requireSound(Sql sql) throws SQLException {
            if (sql.number("SELECT 1 WHERE H2VERSION() LIKE '2.5.%' AND DATABASE_PATH() IS NOT NULL")
                    .isPresent()) {
                throw new StorageException(
                        "H2 2.5 can lose committed writes when its process is killed; use 2.6 or later");
            }
        }

        /** An interrupt during file access closes the file, and the whole database with it. */
        @Override
        boolean breaksOnInterrupt() {
            return true;
        }

        /** H2 shows a commit to others at once but writes it up to half a second later, and never syncs it. */
        @Override
        void makeDurable(Sql sql) throws SQLException {
            sql.execute("CHECKPOINT SYNC");
        }
    },

    SQLITE {
        private static final int BUSY = 5;
        private static final int LOCKED = 6;

        @Override
        boolean hasOneWriter() {
            return true;
        }

        @Override
        int isolation() {
            return Connection.TRANSACTION_SERIALIZABLE;
        }

        @Override
        String forUpdate() {
            return "";
        }

        @Override
        String limited(String select) {
            return "SELECT * FROM " + super.limited(select);
        }

        /** A transaction that starts as a reader cannot wait for the write lock, so this one takes it first. */
        @Override
        void begin(Sql sql) throws SQLException {
            sql.execute("BEGIN IMMEDIATE");
        }

        @Override
        void commit(Sql sql) throws SQLException {
            sql.execute("COMMIT");
        }

        @Override
        void rollback(Sql sql) throws SQLException {
            sql.execute("ROLLBACK");
        }

        @Override
        boolean isContention(SQLException e) {
            return e.getErrorCode() == BUSY || e.getErrorCode() == LOCKED;
        }

        @Override
        boolean isMissingTable(SQLException e) {
            return String.valueOf(e.getMessage()).contains("no such table");
        }

        /** The journal mode belongs to the whole file, so only a new file gets the one that lets reads go on. */
        @Override
        void prepareForTables(Sql sql) throws SQLException {
            if (sql.number("PRAGMA page_count").orElse(0L) == 0) {
                sql.execute("PRAGMA journal_mode = WAL");
            }
        }
    };

    static Dialect of(String product) {
        return switch (product) {
            case "PostgreSQL" -> POSTGRESQL;
            case "MariaDB", "MySQL" -> MYSQL;
            case "H2" -> H2;
            case "SQLite" -> SQLITE;
            default ->
                throw new StorageException(
                        "the JDBC store runs on PostgreSQL, MariaDB, MySQL, SQLite and H2, and not on " + product);
        };
    }

    String schemaFile() {
        return "schema/" + name().toLowerCase(Locale.ROOT) + "/V1__turnproof.sql";
    }

    boolean hasOneWriter() {
        return false;
    }

    boolean breaksOnInterrupt() {
        return false;
    }

    /** Each statement must see all that was committed before it, and must lock no gaps between other sessions' rows. */
    int isolation() {
        return Connection.TRANSACTION_READ_COMMITTED;
    }

    /** Follows a WHERE clause, to lock the rows until the transaction ends. */
    String forUpdate() {
        return " FOR UPDATE";
    }

    String using(String index) {
        return "";
    }

    /** The query with a parameter for its limit, in a form that can be part of a UNION. */
    String limited(String select) {
        return "(" + select + " LIMIT ?)";
    }

    void begin(Sql sql) throws SQLException {
        sql.connection().setAutoCommit(false);
    }

    void commit(Sql sql) throws SQLException {
        sql.connection().commit();
    }

    void rollback(Sql sql) throws SQLException {
        sql.connection().rollback();
    }

    /** Runs before a caller learns the outcome of any call, so that nothing it wrote or saw can be lost. */
    void makeDurable(Sql sql) throws SQLException {}

    void prepareForTables(Sql sql) throws SQLException {}

    /** Refuses a version of the database that cannot keep the contract. */
    void requireSound(Sql sql) throws SQLException {}

    /** Whether the work was undone only because of other transactions, and may be tried again. */
    boolean isContention(SQLException e) {
        return "40001".equals(e.getSQLState()) || "40P01".equals(e.getSQLState());
    }

    boolean isMissingTable(SQLException e) {
        return "42P01".equals(e.getSQLState())
                || String.valueOf(e.getSQLState()).startsWith("42S0");
    }
}
