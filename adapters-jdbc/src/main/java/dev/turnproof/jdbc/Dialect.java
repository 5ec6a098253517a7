package dev.turnproof.jdbc;

import dev.turnproof.api.error.StorageException;
import java.sql.Connection;
import java.sql.SQLException;

/** What differs between databases. The defaults are standard SQL and JDBC. */
interface Dialect {
    static Dialect of(String product) {
        return switch (product) {
            case "PostgreSQL" -> new PostgresDialect();
            case "MariaDB", "MySQL" -> new MySqlDialect();
            case "H2" -> new H2Dialect();
            case "SQLite" -> new SqliteDialect();
            default ->
                throw new StorageException(
                        "the JDBC store runs on PostgreSQL, MariaDB, MySQL, SQLite and H2, and not on " + product);
        };
    }

    /** The folder of its schema file. */
    String name();

    default boolean hasSchemas() {
        return true;
    }

    default boolean hasOneWriter() {
        return false;
    }

    /** Whether reads, too, wait in the queue of its one writer. */
    default boolean hasOneCaller() {
        return false;
    }

    default boolean breaksOnInterrupt() {
        return false;
    }

    /** Each statement must see all that was committed before it, and must lock no gaps between other sessions' rows. */
    default int isolation() {
        return Connection.TRANSACTION_READ_COMMITTED;
    }

    /** Follows a WHERE clause, to lock the rows until the transaction ends. */
    default String forUpdate() {
        return " FOR UPDATE";
    }

    /** Follows a table's name, for a planner that would not choose the index by itself. */
    default String using(String index) {
        return "";
    }

    /** The query with a parameter for its limit, in a form that can be part of a UNION. */
    default String limited(String select) {
        return "(" + select + " LIMIT ?)";
    }

    /** Where a parameter's bytes first stand in the column's, from 1, or 0. */
    default String positionIn(String column) {
        return "POSITION(? IN " + column + ")";
    }

    default void begin(Sql sql) throws SQLException {
        sql.connection().setAutoCommit(false);
    }

    default void commit(Sql sql) throws SQLException {
        sql.connection().commit();
    }

    default void rollback(Sql sql) throws SQLException {
        sql.connection().rollback();
    }

    /** Ends a transaction that has locked rows and changed none. */
    default void unlock(Sql sql) throws SQLException {
        rollback(sql);
    }

    /** Runs before a caller gets a result or a refusal, so that nothing it wrote or saw can be lost. */
    default void makeDurable(Sql sql) throws SQLException {}

    /** Runs outside a transaction, before the schema file. */
    default void prepareForTables(Sql sql) throws SQLException {}

    /** Refuses a version of the database that cannot keep the contract. */
    default void requireSound(Sql sql) throws SQLException {}

    /** Whether the work failed only because of other transactions, and may be tried again after a rollback. */
    default boolean isContention(SQLException e) {
        return "40001".equals(e.getSQLState());
    }

    default boolean isMissingTable(SQLException e) {
        return "42S02".equals(e.getSQLState());
    }
}
