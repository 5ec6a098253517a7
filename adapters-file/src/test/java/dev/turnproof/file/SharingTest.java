package dev.turnproof.file;

import static dev.turnproof.file.Samples.SCOPE;
import static dev.turnproof.file.Samples.session;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.session.SessionRepository;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharingTest {
    @TempDir
    Path root;

    @Test
    void instancesThatComeAndGoUnderInterruptsLoseNoWrite() throws Exception {
        try (var store = FileStore.open(root)) {
            store.sessions(SCOPE).create(session("s", "name"));
        }
        var tasks = new ArrayList<FutureTask<Void>>();
        var threads = new ArrayList<Thread>();
        for (int i = 0; i < 4; i++) {
            tasks.add(new FutureTask<>(this::appendThroughTenInstances, null));
            threads.add(new Thread(tasks.get(i)));
        }
        threads.forEach(Thread::start);
        for (int i = 0; i < 2000 && !tasks.stream().allMatch(FutureTask::isDone); i++) {
            threads.forEach(Thread::interrupt);
            LockSupport.parkNanos(200_000);
        }
        for (var task : tasks) {
            task.get(2, TimeUnit.MINUTES);
        }

        try (var store = FileStore.open(root)) {
            var stored = store.sessions(SCOPE).read("s").orElseThrow();
            assertThat(stored.session().items(SessionList.MESSAGES)).hasSize(400);
            assertThat(store.sessions(SCOPE).list(CatalogQuery.first(5)).entries())
                    .containsExactly(stored.entry());
        }
    }

    @Test
    void anInterruptIsKeptForTheCaller() {
        Thread.currentThread().interrupt();
        try (var store = FileStore.open(root)) {
            store.sessions(SCOPE).create(session("s", "name"));
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void anAppendWakesTheWatchersOfThatRunInEveryInstance() {
        var wakes = new AtomicInteger();
        try (var writer = FileStore.open(root);
                var reader = FileStore.open(root)) {
            var watch = reader.events(SCOPE).watch("s", "r", wakes::incrementAndGet);
            writer.events(SCOPE).append("s", "r", Samples.batch(1, 1, "text", false));
            writer.events(SCOPE).append("s", "other", Samples.batch(1, 1, "text", false));
            watch.close();
            writer.events(SCOPE).append("s", "r", Samples.batch(2, 1, "text", false));
        }
        assertThat(wakes).hasValue(1);
    }

    @Test
    void closingTwiceLeavesOtherInstancesOpen() {
        try (var open = FileStore.open(root)) {
            var closed = FileStore.open(root);
            closed.close();
            closed.close();

            assertThatThrownBy(() -> closed.sessions(SCOPE).read("s"))
                    .isInstanceOf(StorageException.class)
                    .hasMessageContaining("is closed");
            assertThat(open.sessions(SCOPE).read("s")).isEmpty();
        }
    }

    private void appendThroughTenInstances() {
        for (int instance = 0; instance < 10; instance++) {
            try (var store = FileStore.open(root)) {
                for (int done = 0; done < 10; ) {
                    done += tryAppend(store.sessions(SCOPE));
                }
            }
        }
    }

    private static int tryAppend(SessionRepository sessions) {
        try {
            sessions.append(
                    session("s", "name", "message"),
                    sessions.readHead("s").orElseThrow().revision());
            return 1;
        } catch (RevisionConflictException e) {
            return 0;
        }
    }
}
