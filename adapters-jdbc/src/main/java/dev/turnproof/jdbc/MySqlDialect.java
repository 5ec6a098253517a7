package dev.turnproof.jdbc;

import java.sql.SQLException;

/** MariaDB too. */
final class MySqlDialect implements Dialect {
    /** Connector/J gives it the state of a deadlock, and MariaDB's driver that of a general error. */
    private static final int LOCK_WAIT_TIMEOUT = 1205;

    @Override
    public String name() {
        return "mysql";
    }

    /** Inside a UNION, MariaDB plans as if there were no limit, and so prefers a scan for a large scope. */
    @Override
    public String using(String index) {
        return " FORCE INDEX (" + index + ")";
    }

    @Override
    public boolean isContention(SQLException e) {
        return Dialect.super.isContention(e) || e.getErrorCode() == LOCK_WAIT_TIMEOUT;
    }
}
