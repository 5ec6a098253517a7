package dev.turnproof.jdbc;

import static dev.turnproof.jdbc.Samples.HUGE;
import static dev.turnproof.jdbc.Samples.SCOPE;
import static dev.turnproof.jdbc.Samples.event;
import static dev.turnproof.jdbc.Samples.session;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.error.RunClosedException;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.internal.JointAppends;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.model.ModelReply;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JointWriteTest {
    private Tables tables;
    private JdbcStore store;
    private long revision;

    @BeforeEach
    void connect(@TempDir Path directory) throws Exception {
        tables = new Tables(TestDatabase.POSTGRESQL, directory);
        store = tables.open();
        revision = store.sessions(SCOPE).create(session("s", "a"));
    }

    @AfterEach
    void close() {
        store.close();
        tables.close();
    }

    @Test
    void storesWhatTheTwoAppendsWouldAndWakesReaders() {
        var woken = new CountDownLatch(2);
        try (var unused = store.events(SCOPE).watch("key", "r", woken::countDown)) {
            long opened = both(session("s"), revision, event(1)).orElseThrow();
            var ending = new EventBatch(
                    List.of(event(2).events().get(0), event(3).events().get(0)), true);
            long ended = both(session("s", "b"), opened, ending).orElseThrow();

            var stored = store.sessions(SCOPE).read("s").orElseThrow();
            var log = store.events(SCOPE).read("key", "r", 1, 9);
            assertThat(stored.session()).isEqualTo(session("s", "a", "b"));
            assertThat(stored.revision()).isEqualTo(ended).isGreaterThan(opened);
            assertThat(log.events()).isEqualTo(ending.events());
            assertThat(log.closed()).isTrue();
            assertThat(woken.getCount()).isZero();
        }
    }

    @Test
    void storesNeitherIfEitherWouldBeRefusedOrIsLarge() {
        Session added = session("s", "b");
        assertThat(both(added, revision + 1, event(1))).isEmpty();
        assertThat(both(session("missing"), revision, event(1))).isEmpty();
        assertThat(both(added, revision, event(2))).isEmpty();
        assertThat(both(added, revision, event(1, HUGE, false))).isEmpty();
        assertThat(both(session("s", HUGE), revision, event(1))).isEmpty();
        store.events(SCOPE).append("key", "r", event(1));
        assertThat(both(added, revision, event(1))).isEmpty();
        assertThat(both(added, revision, event(3))).isEmpty();
        assertThat(both(added, revision + 1, event(2))).isEmpty();
        store.events(SCOPE).append("key", "r", event(2, "the end", true));
        assertThat(both(added, revision, event(3))).isEmpty();

        var stored = store.sessions(SCOPE).read("s").orElseThrow();
        assertThat(stored.session()).isEqualTo(session("s", "a"));
        assertThat(stored.revision()).isEqualTo(revision);
        assertThat(store.events(SCOPE).read("key", "r", 0, 9).lastSeq()).isEqualTo(2);
    }

    @Test
    void winsOrLosesWholeAgainstAWriterOfEitherPort() {
        for (int round = 0; round < 200; round++) {
            String id = "s" + round;
            boolean logRacer = round % 2 == 0;
            long created = store.sessions(SCOPE).create(session(id));
            store.events(SCOPE).append(id, "r", event(1));
            var rival = CompletableFuture.supplyAsync(() -> {
                try {
                    if (logRacer) {
                        store.events(SCOPE).append(id, "r", event(2, "rival", true));
                    } else {
                        store.sessions(SCOPE).append(session(id), created);
                    }
                    return true;
                } catch (RunClosedException | RevisionConflictException e) {
                    return false;
                }
            });
            EventBatch ending = event(2, "joint", true);
            boolean won = port().tryAppend(session(id, "joint"), created, id, "r", ending)
                    .isPresent();

            assertThat(rival.join()).isNotEqualTo(won);
            assertThat(store.sessions(SCOPE).read(id).orElseThrow().session().items(SessionList.HISTORY))
                    .hasSize(won ? 1 : 0);
            assertThat(store.events(SCOPE).read(id, "r", 1, 9).events().equals(ending.events()))
                    .isEqualTo(won);
        }
    }

    @Test
    void isOfferedOnlyForTheSameStoreAndScope() {
        assertThat(port().sharesCommitsWith(Store.builder().rest(store).build().events(SCOPE)))
                .isTrue();
        assertThat(port().sharesCommitsWith(store.events(new Scope("other")))).isFalse();
        assertThat(port().sharesCommitsWith(new MemoryStore().events(SCOPE))).isFalse();
    }

    @Test
    void aWholeTurnIsTwoStatements() {
        var sent = new CopyOnWriteArrayList<String>();
        var counted = Intercepted.around(tables.pool, (target, method, proceed) -> {
            if (method.startsWith("execute") || method.equals("commit")) {
                sent.add(method);
            }
            return proceed.call();
        });
        try (JdbcStore quiet = tables.builder(counted).withoutListenNotify().open();
                Engine engine = Engine.builder((request, deltas, cancellation) -> ModelReply.text("Hello"))
                        .store(quiet)
                        .build()) {
            String id = engine.scope(SCOPE).sessions().create("A chat").id();
            // A turn that stalls may also flush its text or poll.
            int fewest = Integer.MAX_VALUE;
            for (int turn = 0; turn < 50; turn++) {
                sent.clear();
                assertThat(engine.scope(SCOPE).turns().submit(id, "Hi").text()).isEqualTo("Hello");
                fewest = Math.min(fewest, sent.size());
            }
            assertThat(fewest).isEqualTo(2);
        }
    }

    private OptionalLong both(Session addition, long expected, EventBatch batch) {
        return port().tryAppend(addition, expected, "key", "r", batch);
    }

    private JointAppends port() {
        return (JointAppends) store.sessions(SCOPE);
    }
}
