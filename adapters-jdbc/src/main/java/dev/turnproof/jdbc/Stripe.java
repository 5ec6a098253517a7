package dev.turnproof.jdbc;

import java.sql.SQLException;

/**
 * One of the fixed rows of {@code turnproof_locks}. Rows that do not exist yet cannot be locked, so it stands in for
 * those of a share of all sessions.
 */
record Stripe(int number) {
    private static final int COUNT = 256;

    /** Part of the stored format, because a stripe remembers the revisions of its deleted sessions. */
    static Stripe of(SessionKey key) {
        return new Stripe(
                Math.floorMod(31 * key.scope().id().hashCode() + key.sessionId().hashCode(), COUNT));
    }

    /**
     * Until the transaction ends, keeps out others who would add or remove records of its sessions. Take it before any
     * other lock.
     *
     * @return the floor: a revision at least as high as any that one of them had when it was deleted
     */
    long lock(Sql sql) throws SQLException {
        String select = "SELECT revision_floor FROM turnproof_locks WHERE stripe = ?";
        return sql.number(select + sql.dialect().forUpdate(), number)
                .orElseThrow(() -> new SQLException(sql.tableNames().apply("turnproof_locks") + " has lost rows"));
    }

    void setFloor(Sql sql, long revision) throws SQLException {
        sql.update("UPDATE turnproof_locks SET revision_floor = ? WHERE stripe = ?", revision, number);
    }
}
