package dev.turnproof.jdbc;

import static dev.turnproof.jdbc.Samples.SCOPE;
import static dev.turnproof.jdbc.Samples.session;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.session.CatalogQuery;
import org.junit.jupiter.api.Test;

class SchemaTest extends OnEachDatabase {
    @Test
    void missingTablesAreNotCreatedUnasked() {
        assertThatThrownBy(() -> tables.builder(tables.pool).open())
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll(tables.prefix, "createTables()", "V1__turnproof.sql");
    }

    @Test
    void theScriptAloneMakesAWorkingStore() throws Exception {
        tables.run(tables.builder(tables.pool).schemaScript());

        try (JdbcStore store = tables.builder(tables.pool).open()) {
            assertThat(store.sessions(SCOPE).create(session("s"))).isPositive();
        }
    }

    @Test
    void nodesThatStartTogetherAllGetTheTables() throws Exception {
        for (int round = 0; round < 3; round++) {
            tables.builder(tables.pool).dropTables();

            Threads.together(8, node -> {
                try (JdbcStore store = tables.open()) {
                    store.sessions(SCOPE).create(session("s" + node));
                }
            });

            assertThat(tables.number("SELECT count(*) FROM turnproof_sessions")).isEqualTo(8);
            assertThat(tables.number("SELECT count(*) FROM turnproof_locks")).isEqualTo(256);
        }
    }

    @Test
    void aNewerSchemaIsRefused() {
        tables.open().close();
        tables.update("INSERT INTO turnproof_schema (version) VALUES (2)");

        assertThatThrownBy(tables::open)
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll("schema version 2", "upgrade Turnproof");
    }

    @Test
    void aChosenSchemaKeepsItsTablesApart() throws Exception {
        String schema = tables.prefix + "elsewhere";
        JdbcStore.Builder elsewhere = tables.builder(tables.pool).schema(schema).createTables();
        if (database == TestDatabase.SQLITE) {
            assertThatIllegalArgumentException().isThrownBy(elsewhere::open).withMessageContaining("no schemas");
            return;
        }
        tables.run("CREATE SCHEMA " + schema);
        try (JdbcStore there = elsewhere.open();
                JdbcStore here = tables.open()) {
            there.sessions(SCOPE).create(session("s"));

            assertThat(there.sessions(SCOPE).list(CatalogQuery.first(9)).entries())
                    .hasSize(1);
            assertThat(here.sessions(SCOPE).read("s")).isEmpty();
        } finally {
            elsewhere.dropTables();
            tables.run("DROP SCHEMA " + schema);
        }
    }

    @Test
    void aNameThatWouldNeedQuotesIsRefused() {
        JdbcStore.Builder builder = tables.builder(tables.pool);

        assertThatIllegalArgumentException().isThrownBy(() -> builder.tablePrefix("my-app"));
        assertThatIllegalArgumentException().isThrownBy(() -> builder.schema("a; b"));
    }
}
