package dev.turnproof.jdbc;

import static dev.turnproof.jdbc.Samples.SCOPE;
import static dev.turnproof.jdbc.Samples.event;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnproof.api.event.EventLog;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresSignalsTest {
    private final Semaphore wakes = new Semaphore(0);
    private Tables tables;
    private JdbcStore here;
    private JdbcStore there;

    @BeforeEach
    void openTwoNodes(@TempDir Path directory) throws Exception {
        tables = new Tables(TestDatabase.POSTGRESQL, directory);
        here = tables.open();
        there = tables.open();
    }

    @AfterEach
    void close() {
        here.close();
        there.close();
        tables.close();
    }

    @Test
    void anAppendWakesAWatchOnceWhicheverNodeMadeIt() throws Exception {
        watchUntilListening();

        here.events(SCOPE).append("s", "r", event(1));
        awaitWake();
        there.events(SCOPE).append("s", "another run", event(1));
        there.events(SCOPE).append("s", "r", event(2));

        awaitWake();
        assertThat(wakes.tryAcquire(200, TimeUnit.MILLISECONDS)).isFalse();
    }

    @Test
    void moreRunsThanOneNotificationHoldsAreAllWoken() throws Exception {
        try (var receiver = new PostgresSignals(tables.pool, tables.database());
                var sender = new PostgresSignals(tables.pool, tables.database())) {
            receiver.watch(0, wakes::release);
            awaitWake();
            for (int run = 1; run <= 3_000; run++) {
                receiver.watch(Integer.MIN_VALUE + run, wakes::release);
            }

            for (int run = 1; run <= 3_000; run++) {
                sender.send(Integer.MIN_VALUE + run);
            }

            assertThat(wakes.tryAcquire(3_000, 1, TimeUnit.MINUTES)).isTrue();
        }
    }

    @Test
    void aCutConnectionIsReplacedAndEveryoneIsWokenForWhatTheyMissed() throws Exception {
        watchUntilListening();

        assertThat(tables.number("SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE query = 'LISTEN "
                        + tables.prefix + "events'"))
                .isEqualTo(1);

        awaitWake();
        there.events(SCOPE).append("s", "r", event(1));
        awaitWake();
    }

    @Test
    void closingGivesTheConnectionBack() throws Exception {
        watchUntilListening();

        here.close();

        await().until(() -> tables.pool.getHikariPoolMXBean().getActiveConnections() == 0);
    }

    @Test
    void theOnlyConnectionOfAPoolIsNotKept() throws Exception {
        try (var single = Tables.pool(tables.url, 1);
                JdbcStore store = tables.builder(single).open()) {
            EventLog events = store.events(SCOPE);
            events.watch("s", "r", wakes::release);
            await().pollInterval(Duration.ofMillis(5))
                    .until(() -> single.getHikariPoolMXBean().getThreadsAwaitingConnection() == 1);

            events.append("s", "r", event(1));

            awaitWake();
        }
    }

    @Test
    void aDriverThatCannotListenWakesNobody() throws Exception {
        var refused = new CountDownLatch(1);
        DataSource foreign = Intercepted.around(tables.pool, (target, method, proceed) -> {
            if (method.equals("unwrap")) {
                refused.countDown();
                throw new SQLException("not a wrapper for that");
            }
            return proceed.call();
        });
        try (JdbcStore store = tables.builder(foreign).open()) {
            store.events(SCOPE).watch("s", "r", wakes::release);

            assertThat(refused.await(1, TimeUnit.MINUTES)).isTrue();
            assertThat(wakes.availablePermits()).isZero();
        }
    }

    /** A listener wakes everyone as it starts. */
    private void watchUntilListening() throws InterruptedException {
        here.events(SCOPE).watch("s", "r", wakes::release);
        awaitWake();
    }

    private void awaitWake() throws InterruptedException {
        assertThat(wakes.tryAcquire(1, TimeUnit.MINUTES)).as("woken").isTrue();
    }
}
