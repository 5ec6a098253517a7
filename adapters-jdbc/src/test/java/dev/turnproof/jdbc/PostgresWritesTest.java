package dev.turnproof.jdbc;

import static dev.turnproof.jdbc.Samples.SCOPE;
import static dev.turnproof.jdbc.Samples.event;
import static dev.turnproof.jdbc.Samples.session;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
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
    void ordinaryAppendsAreOneStatementEach() {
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

            assertThat(sent).hasSize(3);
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

    @Test
    void theServerEndsATransactionThatIdlesOnALockAndNoOther() {
        long whileLocked = tables.sql(sql -> {
            sql.lock(new SessionKey(SCOPE, "s"));
            return sql.number(IDLE_LIMIT).orElseThrow();
        });

        assertThat(whileLocked).isEqualTo(30_000);
        assertThat(tables.number(IDLE_LIMIT)).isZero();
    }
}
