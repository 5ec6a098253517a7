package dev.turnproof.jdbc;

import java.sql.SQLException;

final class PostgresDialect implements Dialect {
    private static final String DEADLOCK_DETECTED = "40P01";
    private static final String UNDEFINED_TABLE = "42P01";

    @Override
    public String name() {
        return "postgresql";
    }

    /** A node that vanishes without closing its connection would otherwise keep the lock for hours. */
    @Override
    public String forUpdate() {
        return " AND set_config('idle_in_transaction_session_timeout', '30s', true) IS NOT NULL FOR UPDATE";
    }

    /** A limit that the planner cannot see makes it walk the index, even before it has statistics on a scope. */
    @Override
    public String limited(String select) {
        return "(" + select + " LIMIT (SELECT ?))";
    }

    @Override
    public boolean isContention(SQLException e) {
        return Dialect.super.isContention(e) || DEADLOCK_DETECTED.equals(e.getSQLState());
    }

    @Override
    public boolean isMissingTable(SQLException e) {
        return UNDEFINED_TABLE.equals(e.getSQLState());
    }
}
