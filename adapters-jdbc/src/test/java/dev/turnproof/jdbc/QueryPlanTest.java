package dev.turnproof.jdbc;

import static dev.turnproof.jdbc.Samples.SCOPE;
import static dev.turnproof.jdbc.Samples.session;
import static dev.turnproof.jdbc.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Set {@code turnproof.test.sessions} for a larger catalog. */
class QueryPlanTest extends OnEachDatabase {
    private static final int SESSIONS = Integer.getInteger("turnproof.test.sessions", 4_000);
    private static final int PAGE = 20;

    @Test
    void everyKindOfPageIsARangeOfAnIndexWithNoSort() throws Exception {
        tables.open().close();
        tables.sql(QueryPlanTest::fill);
        assertPlans();

        tables.run((database == TestDatabase.MARIADB || database == TestDatabase.H2 ? "ANALYZE TABLE " : "ANALYZE ")
                + tables.prefix + "sessions");
        assertPlans();
    }

    private void assertPlans() {
        String middle = session("s" + SESSIONS / 2).summary().position().cursor();
        for (String cursor : Arrays.asList(null, middle)) {
            for (String workspace : Arrays.asList(null, "w1")) {
                for (Boolean archived : Arrays.asList(null, false, true)) {
                    var query = new CatalogQuery(PAGE, cursor, workspace, archived);
                    String plan = plan(query);
                    assertThat(plan)
                            .as("%s", query)
                            .contains(tables.prefix + (workspace == null ? "catalog" : "by_workspace"));
                    assertReadsInOrder(plan);
                }
            }
        }
    }

    private void assertReadsInOrder(String plan) {
        switch (database) {
            case POSTGRESQL ->
                assertThat(plan).contains("index scan").doesNotContain("sort key", "seq scan", "bitmap", "filter");
            case MARIADB -> assertThat(plan).contains(" range ").doesNotContain("filesort");
            case SQLITE -> assertThat(plan).contains("_key>?").doesNotContain("b-tree");
            case H2 -> assertThat(plan).contains("index sorted").containsPattern("_key > \\?");
        }
    }

    private String plan(CatalogQuery query) {
        String explain = database == TestDatabase.SQLITE ? "EXPLAIN QUERY PLAN " : "EXPLAIN ";
        var catalog = new Catalog(tables.database(), SCOPE, id -> Optional.empty());
        return tables.sql(sql -> {
                    var explaining = new Sql(
                            sql.connection(),
                            sql.dialect(),
                            text -> explain + sql.tableNames().apply(text));
                    return String.join(
                            "\n", catalog.select(explaining, query, query.afterSortKey(), QueryPlanTest::line));
                })
                .toLowerCase(Locale.ROOT);
    }

    private static String line(ResultSet row) throws SQLException {
        var line = new StringBuilder();
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            line.append(row.getString(column)).append(' ');
        }
        return line.toString();
    }

    private static boolean fill(Sql sql) throws SQLException {
        for (int i = 0; i < SESSIONS; i++) {
            Session session = with(session("s" + i), "workspaceId", "w" + i % 3);
            if (i % 4 == 0) {
                session = with(session, "archivedAt", "2027-01-02T03:04:05.678Z");
            }
            new SessionWrite(new SessionKey(SCOPE, session.id()), session).create(sql, 1);
        }
        return true;
    }
}
