package dev.turnproof.jdbc;

import static dev.turnproof.jdbc.Samples.SCOPE;
import static dev.turnproof.jdbc.Samples.artifact;
import static dev.turnproof.jdbc.Samples.event;
import static dev.turnproof.jdbc.Samples.session;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Store;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

class ConnectionsTest extends OnEachDatabase {
    /** Every kind of write, in an order in which each is valid. */
    private static final List<BiConsumer<Store, Scope>> WRITES = List.of(
            (store, scope) -> store.sessions(scope).create(session("s", "a")),
            (store, scope) -> store.sessions(scope).append(session("s", "b"), revision(store, scope)),
            (store, scope) -> store.sessions(scope).update(session("s", "c"), revision(store, scope)),
            (store, scope) -> store.events(scope).append("s", "r", event(1)),
            (store, scope) -> store.events(scope).append("s", "r", event(2)),
            (store, scope) -> store.artifacts(scope).put("s", artifact("a"), new byte[3]),
            (store, scope) -> store.events(scope).purge("s"),
            (store, scope) -> store.artifacts(scope).purge("s"),
            (store, scope) -> store.sessions(scope).delete("s", revision(store, scope)));

    /** The one connection here is never reset, as a pool would do, so whatever the store leaves on it shows. */
    @Test
    void aFailureAtAnyStatementLeavesNoHalfWriteAndTheConnectionAsItWas() throws Exception {
        var untilFailure = new AtomicInteger(-1);
        var borrowed = new AtomicInteger();
        try (Connection only = DriverManager.getConnection(tables.url);
                Store observer = tables.open()) {
            only.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
            only.setAutoCommit(false);
            DataSource failing = Intercepted.around(tables.pool, (target, method, proceed) -> {
                if (target instanceof DataSource) {
                    borrowed.incrementAndGet();
                    return only;
                }
                if (target instanceof Connection && method.equals("close")) {
                    return borrowed.decrementAndGet();
                }
                if (target instanceof Statement
                        && method.startsWith("execute")
                        && untilFailure.getAndDecrement() == 0) {
                    throw new SQLException("the disk is full");
                }
                return proceed.call();
            });
            Store model = new MemoryStore();
            try (Store store = tables.builder(failing).withoutListenNotify().open()) {
                for (var write : WRITES) {
                    List<?> before = contents(model);
                    write.accept(model, SCOPE);
                    int failures = 0;
                    while (!contents(observer).equals(contents(model))) {
                        assertThat(contents(observer)).isEqualTo(before);
                        untilFailure.set(failures++);
                        try {
                            write.accept(store, SCOPE);
                            assertThat(contents(observer)).isEqualTo(contents(model));
                        } catch (StorageException e) {
                            assertThat(e).hasMessageContaining("the disk is full");
                        }
                        assertThat(borrowed).hasValue(0);
                        assertThat(only.getAutoCommit()).isFalse();
                        assertThat(only.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_SERIALIZABLE);
                        only.commit();
                    }
                    assertThat(failures).isGreaterThan(1);
                }
            }
        }
    }

    /** Connector/J asks the server even when the mode is the one that it has. */
    @Test
    void aReadSetsNoModeThatTheConnectionHasAlready() {
        tables.pool.setTransactionIsolation(
                database == TestDatabase.SQLITE ? "TRANSACTION_SERIALIZABLE" : "TRANSACTION_READ_COMMITTED");
        var calls = new CopyOnWriteArrayList<String>();
        DataSource watched = Intercepted.around(tables.pool, (target, method, proceed) -> {
            calls.add(method);
            return proceed.call();
        });
        try (Store store = tables.builder(watched).createTables().open()) {
            calls.clear();

            store.sessions(SCOPE).read("s");

            assertThat(calls).contains("executeQuery").doesNotContain("setAutoCommit", "setTransactionIsolation");
        }
    }

    /** The store would retry a deadlock, so this watches the driver. */
    @Test
    void writersToDifferentSessionsNeverDeadlock() throws Exception {
        tables.open().close();
        var errors = new CopyOnWriteArrayList<SQLException>();
        DataSource watched = Intercepted.noting(tables.pool, errors::add);
        try (Store store = tables.builder(watched).open()) {
            Threads.together(8, writer -> {
                for (int round = 0; round < 10; round++) {
                    WRITES.forEach(write -> write.accept(store, new Scope("neighbour " + writer)));
                }
            });
        }

        assertThat(errors).isEmpty();
    }

    @Test
    void aThreadThatWasInterruptedStillWritesAndStaysInterrupted() {
        try (Store store = tables.open()) {
            for (var write : WRITES) {
                Thread.currentThread().interrupt();
                try {
                    write.accept(store, SCOPE);
                } finally {
                    assertThat(Thread.interrupted()).isTrue();
                }
            }
        }
    }

    /** Cancelling a run interrupts its thread, wherever that is. */
    @Test
    void interruptsInTheMiddleOfCallsFailNone() throws Exception {
        try (var single = Tables.pool(tables.url, 1);
                Store store = tables.builder(single).createTables().open()) {
            var writers = new CopyOnWriteArrayList<Thread>();
            var working = new CountDownLatch(2);
            Threads.together(3, thread -> {
                if (thread == 0) {
                    while (working.getCount() > 0) {
                        writers.forEach(Thread::interrupt);
                        LockSupport.parkNanos(200_000);
                    }
                    return;
                }
                writers.add(Thread.currentThread());
                try {
                    for (int round = 0; round < 10; round++) {
                        WRITES.forEach(write -> write.accept(store, new Scope("writer " + thread)));
                    }
                } finally {
                    working.countDown();
                }
            });

            assertThat(tables.number("SELECT max(revision_floor) FROM turnproof_locks"))
                    .isEqualTo(30);
        }
    }

    private static long revision(Store store, Scope scope) {
        return store.sessions(scope).readHead("s").orElseThrow().revision();
    }

    private static List<?> contents(Store store) {
        return List.of(
                store.sessions(SCOPE).read("s").map(StoredSession::session),
                store.events(SCOPE).read("s", "r", 0, 9),
                store.artifacts(SCOPE).list("s"),
                store.artifacts(SCOPE).read("s", "a"));
    }
}
