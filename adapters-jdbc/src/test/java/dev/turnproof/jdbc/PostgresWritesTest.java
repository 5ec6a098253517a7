package dev.turnproof.jdbc;

import static dev.turnproof.jdbc.Samples.SCOPE;
import static dev.turnproof.jdbc.Samples.event;
import static dev.turnproof.jdbc.Samples.session;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.memory.MemoryStore;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class PostgresWritesTest {
    private static final String IDLE_LIMIT =
            "SELECT setting::bigint FROM pg_settings WHERE name = 'idle_in_transaction_session_timeout'";

    private Tables tables;

    @BeforeEach
    void connect(@TempDir Path directory) throws Exception {
        tables = new Tables(TestDatabase.POSTGRESQL, directory);
        tables.open().close();
    }

    @AfterEach
    void close() {
        tables.close();
    }

    /** A short cut that never applied would break no rule, since the long way gives the same result. */
    @Test
    void ordinaryAppendsAndReadsAreOneStatementEach() {
        var sent = new ArrayList<String>();
        DataSource counted = Intercepted.around(tables.pool, (target, method, proceed) -> {
            if (method.startsWith("execute") || method.equals("commit") || method.equals("setTransactionIsolation")) {
                sent.add(method);
            }
            return proceed.call();
        });
        try (JdbcStore store = tables.builder(counted).withoutListenNotify().open()) {
            long revision = store.sessions(SCOPE).create(session("s", "a"));
            store.events(SCOPE).append("s", "r", event(1));
            sent.clear();

            revision = store.sessions(SCOPE).append(session("s", "b", "c"), revision);
            store.sessions(SCOPE).append(session("s"), revision);
            store.events(SCOPE).append("s", "r", event(2, "the end", true));

            assertThat(store.events(SCOPE).read("s", "r", 1, 256).events())
                    .isEqualTo(event(2, "the end", true).events());

            assertThat(sent).hasSize(4);
        }
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aLockedLogHoldsUpNoOtherInItsGroup() {
        try (JdbcStore store = tables.open()) {
            List.of("locked", "free").forEach(run -> store.events(SCOPE).append("s", run, event(1)));

            CompletableFuture<Void> waiting = tables.sql(sql -> {
                sql.number("SELECT last_seq FROM turnproof_runs WHERE run_id = ? FOR UPDATE", "locked");
                var append =
                        CompletableFuture.runAsync(() -> store.events(SCOPE).append("s", "locked", event(2)));
                for (int seq = 2; seq <= 20; seq++) {
                    store.events(SCOPE).append("s", "free", event(seq));
                }
                assertThat(append).isNotDone();
                return append;
            });

            waiting.join();
            assertThat(store.events(SCOPE).read("s", "locked", 0, 9).lastSeq()).isEqualTo(2);
        }
    }

    /** Each of the two rows is the first of its partition, so they have the same ctid. */
    @Test
    void anAppendMovesNoOtherLogOfAPartitionedTable() throws SQLException {
        tables.run("""
                ALTER TABLE turnproof_runs RENAME TO turnproof_plain;
                CREATE TABLE turnproof_runs (LIKE turnproof_plain INCLUDING ALL) PARTITION BY LIST (run_id);
                CREATE TABLE turnproof_mine PARTITION OF turnproof_runs FOR VALUES IN ('mine');
                CREATE TABLE turnproof_rest PARTITION OF turnproof_runs DEFAULT;
                DROP TABLE turnproof_plain""".replace("turnproof_", tables.prefix));
        try (JdbcStore store = tables.open()) {
            List.of("mine", "other").forEach(run -> store.events(SCOPE).append("s", run, event(1)));

            store.events(SCOPE).append("s", "mine", event(2));

            assertThat(store.events(SCOPE).read("s", "mine", 0, 9).lastSeq()).isEqualTo(2);
            assertThat(store.events(SCOPE).read("s", "other", 0, 9).lastSeq()).isEqualTo(1);
        }
    }

    /** The driver chains an I/O error to the server's last words. */
    @Test
    void aConnectionThatTheServerEndsIsReportedWithTheServersReason() throws SQLException {
        tables.run("CREATE RULE quit AS ON DELETE TO " + tables.prefix
                + "runs WHERE pg_terminate_backend(pg_backend_pid()) DO INSTEAD NOTHING");
        try (JdbcStore store = tables.open()) {
            store.events(SCOPE).append("s", "r", event(1));

            assertThatThrownBy(() -> store.events(SCOPE).purge("s"))
                    .cause()
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("57P01"));
        }
    }

    @Test
    void aFailedBatchIsReportedWithoutItsValues() throws SQLException {
        tables.run("CREATE UNIQUE INDEX ON " + tables.prefix + "session_parts (part)");
        try (JdbcStore store = tables.open()) {
            store.sessions(SCOPE).create(session("first", "a"));

            assertThatThrownBy(() -> store.sessions(SCOPE).create(session("second", "private")))
                    .hasMessageContaining("(part)=(0)")
                    .hasMessageNotContaining("INSERT")
                    .cause()
                    .isNotInstanceOf(BatchUpdateException.class);
        }
    }

    @Test
    void theServerEndsATransactionThatIdlesOnALockAndNoOther() {
        long whileLocked = tables.sql(sql -> {
            new Stripe(0).lock(sql);
            return sql.number(IDLE_LIMIT).orElseThrow();
        });

        assertThat(whileLocked).isEqualTo(30_000);
        assertThat(tables.number(IDLE_LIMIT)).isZero();
    }

    @Test
    void readersThatShareAStatementEachGetTheirOwnPage() throws Exception {
        var memory = new MemoryStore();
        var threads = Executors.newFixedThreadPool(32);
        try (JdbcStore store = tables.open()) {
            var readers = new ArrayList<Callable<?>>();
            for (Scope scope : List.of(SCOPE, new Scope("other"))) {
                for (int seq = 1; seq <= 20; seq++) {
                    String text = scope.id() + seq + "x".repeat(seq == 3 ? 5_000 : seq == 5 ? Parts.BYTES : 0);
                    EventBatch batch = event(seq, text, seq == 20 && scope.equals(SCOPE));
                    List.of(memory, store).forEach(each -> each.events(scope).append("s", "r", batch));
                }
                for (int i = 0; i < 23 * 4; i++) {
                    long after = i / 4;
                    int limit = i % 2 == 0 ? 1 : 256;
                    String run = i % 4 == 3 ? "missing" : "r";
                    readers.add(() -> assertThat(store.events(scope).read("s", run, after, limit))
                            .isEqualTo(memory.events(scope).read("s", run, after, limit)));
                }
            }
            for (Future<?> reader :
                    readers.stream().<Future<?>>map(threads::submit).toList()) {
                reader.get();
            }
        } finally {
            threads.shutdown();
        }
    }
}
