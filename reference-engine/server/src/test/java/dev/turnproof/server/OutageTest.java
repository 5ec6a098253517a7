package dev.turnproof.server;

import static dev.turnproof.server.Served.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.store.Store;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OutageTest {

    private final MemoryStore store = new MemoryStore();
    private final Logger log = Logger.getLogger(EngineServer.class.getName());
    private final List<String> logged = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> thaw = new CompletableFuture<>();
    private volatile Consumer<Scope> fault = scope -> {};

    @AutoClose
    private final Served served = new Served(
            Store.builder()
                    .sessions(scope -> {
                        fault.accept(scope);
                        return store.sessions(scope);
                    })
                    .rest(store)
                    .build(),
            options -> options);

    private final String session = served.session();

    OutageTest() {
        log.setFilter(entry -> !logged.add(entry.getMessage()));
    }

    @AfterEach
    void restore() {
        log.setFilter(null);
        thaw.complete(null);
    }

    @Test
    void whileStorageHangsEveryRequestIsRefusedAndTheServerStaysAlive() {
        fault = scope -> thaw.join();

        var waiting = IntStream.range(0, 260).mapToObj(i -> read()).toList();

        assertThat(status("/health")).isEqualTo(200);
        assertThat(waiting).map(answer -> problem(answer.join())).containsOnly("503 storage");
        assertThat(List.of("/health", "/ready")).map(this::status).containsExactly(200, 503);
        thaw.complete(null);
        awaitRecovery();
    }

    @Test
    void theCauseOfAnOutageIsLoggedOnce() {
        fault = scope -> {
            throw new StorageException("connection refused");
        };

        Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> status("/ready") == 503 && logged.size() > 1);
        assertThat(IntStream.range(0, 20).mapToObj(i -> problem(served.get(session))))
                .containsOnly("503 storage");
        fault = scope -> {};
        awaitRecovery();

        assertThat(logged)
                .containsExactly(
                        "storage failed",
                        "storage cannot be read; requests get 503 until it is back",
                        "storage is back");
    }

    @Test
    void aSlowRequestIsLeftAloneWhileStorageAnswersOthers() throws InterruptedException {
        var looks = new CountDownLatch(2);
        fault = scope -> {
            if (scope.id().equals("acme")) {
                thaw.join();
            }
            looks.countDown();
        };

        var slow = read();
        assertThat(looks.await(1, TimeUnit.MINUTES)).isTrue();
        thaw.complete(null);

        assertThat(slow.join().statusCode()).isEqualTo(200);
        assertThat(logged).isEmpty();
    }

    private void awaitRecovery() {
        Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> status("/ready") == 200);
        served.finish(session, "hi");
    }

    private CompletableFuture<HttpResponse<String>> read() {
        var request = served.request(session).header("Authorization", "Bearer " + Served.TOKEN);
        return Served.HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private int status(String path) {
        return served.send(served.request(path)).statusCode();
    }
}
