package dev.turnproof.server;

import static dev.turnproof.server.Served.header;
import static dev.turnproof.server.Served.json;
import static dev.turnproof.server.Served.problem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.store.Store;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StreamsTest {

    private final Store store = new MemoryStore();

    @AutoClose
    private final Served served = new Served(store, options -> options.keepAlive(Duration.ofMillis(50)));

    private final String session = served.session();

    @Test
    void streamsUnlessAPageIsAskedFor() {
        String events = served.finish(session, "hi");

        assertThat(served.get(events).body())
                .startsWith("retry: 1000\n\n")
                .contains("id: 1\ndata: {\"version\":1,")
                .endsWith("event: stream.done\ndata: {}\n\n");
        assertThat(header(served.get(events, "Accept", "application/json;q=0.5, TEXT/event-stream"), "Content-Type"))
                .isEqualTo("text/event-stream");
        assertThat(json(served.get(events + "?limit=1")).bool("hasMore")).isTrue();
        assertThat(json(served.get(events, "Accept", "application/json")).bool("hasMore"))
                .isFalse();
        assertThat(served.call("HEAD", events, "").statusCode()).isEqualTo(200);
    }

    @Test
    void aQuietStreamIsKeptAliveAndALeaverIsForgotten() throws IOException {
        try (Socket reader = served.connect(served.start(session, "ask"))) {
            assertThat(lines(reader).filter(": keep-alive"::equals).limit(3)).hasSize(3);
            assertThat(served.server.openStreams()).isOne();
        }
        eventually(() -> served.server.openStreams() == 0);
    }

    @Test
    void streamsHoldNoThreads() throws IOException {
        String events = served.start(session, "slowly");
        int before = Thread.activeCount();
        var readers = new ArrayList<Socket>();
        for (int i = 1; i <= 300; i++) {
            readers.add(served.connect(events));
            readers.get(i - 1).getInputStream().read();
        }

        assertThat(Thread.activeCount() - before).isLessThan(100);
        served.pieces.add("");
        for (Socket reader : readers) {
            try (reader) {
                assertThat(lines(reader)).contains("event: stream.done");
            }
        }
    }

    @Test
    void aPageStopsAtFourMegabytesAndSaysThatMoreFollows() {
        served.pieces.addAll(List.of("x".repeat(3_500_000), ""));
        String events = served.finish(session, "slowly");

        RunPage first = RunPage.fromJson(json(served.get(events + "?limit=1000")));

        assertThat(first.hasMore()).isTrue();
        assertThat(first.events()).last().matches(event -> !event.terminal());
    }

    @Test
    void aReaderThatTakesNothingLeavesTheLogInTheStoreAndIsDroppedInTheEnd() throws IOException {
        String events = served.finish(session, "report");
        var furthestRead = new AtomicLong();
        Store watched = Store.builder()
                .events(scope -> new WatchedLog(store.events(scope), furthestRead))
                .rest(store)
                .build();
        assertThat(json(served.get(session)).array("turns").items()).hasSize(1);

        try (var strict = new Served(watched, options -> options.idleTimeout(Duration.ofSeconds(2)));
                Socket reader = strict.connect(events)) {
            reader.getInputStream().read();
            eventually(() -> furthestRead.get() > 0);
            eventually(() -> strict.server.openStreams() == 0);

            assertThat(furthestRead).hasValueLessThan(Served.REPORTS * 3L / 4);
            assertThat(lines(reader).noneMatch("event: stream.done"::equals)).isTrue();
        }
    }

    private record WatchedLog(EventLog log, AtomicLong furthestRead) implements EventLog {
        @Override
        public void append(String sessionId, String runId, EventBatch batch) {
            log.append(sessionId, runId, batch);
        }

        @Override
        public EventPage read(String sessionId, String runId, long afterSeq, int limit) {
            furthestRead.accumulateAndGet(afterSeq, Math::max);
            return log.read(sessionId, runId, afterSeq, limit);
        }

        @Override
        public void purge(String sessionId) {
            log.purge(sessionId);
        }
    }

    @Test
    void aConnectionPastTheCapIsServedOnlyWhenAnotherHasLeft() throws IOException {
        String events = served.start(session, "ask");

        try (var capped = new Served(store, options -> options.maxConnections(1).keepAlive(Duration.ofMillis(20)))) {
            Socket first = capped.connect(events);
            first.getInputStream().read();
            try (Socket second = capped.connect(events)) {
                try (first) {
                    assertThat(lines(first).filter(": keep-alive"::equals).limit(10))
                            .hasSize(10);
                    assertThat(second.getInputStream().available()).isZero();
                }
                assertThat(lines(second).findFirst().orElseThrow()).contains("200");
            }
        }
    }

    @Test
    void everyConnectionOfABurstPastTheCapIsServedInTheEnd() throws IOException {
        String events = served.finish(session, "hi");

        try (var capped = new Served(store, options -> options.maxConnections(2))) {
            var readers = new ArrayList<Socket>();
            for (int i = 0; i < 100; i++) {
                readers.add(capped.connect(events));
            }

            for (Socket reader : readers) {
                try (reader) {
                    assertThat(lines(reader)).contains("event: stream.done");
                }
            }
        }
    }

    @Test
    void aStopTellsReadersToComeBackAndLeavesTheRun() throws IOException {
        String events = served.start(session, "slowly");
        try (Socket reader = served.connect(events)) {
            eventually(() -> served.server.openStreams() == 1);
            served.server.close();

            assertThat(String.join("\n", lines(reader).toList()))
                    .contains("event: stream.error", "\"code\":\"stopping\"")
                    .doesNotContain("stream.done", "run.cancelled", "run.failed");
        }
    }

    @Test
    void failingStorageDoesNotStopAnEventSourceOrShowItsCause() {
        var broken = Store.builder()
                .sessions(scope -> {
                    throw new StorageException("/secret/path is unreadable");
                })
                .rest(new MemoryStore())
                .build();
        try (var failing = new Served(broken, options -> options)) {
            String events = "/v1/sessions/s/runs/r/events";
            var stream = failing.get(events, "Accept", "text/event-stream");

            assertThat(problem(failing.get(events + "?limit=1"))).isEqualTo("503 storage");
            assertThat(stream.statusCode()).isEqualTo(200);
            assertThat(stream.body()).startsWith("event: stream.error").doesNotContain("secret");
        }
    }

    private static Stream<String> lines(Socket reader) throws IOException {
        return new BufferedReader(new InputStreamReader(reader.getInputStream(), StandardCharsets.UTF_8)).lines();
    }

    private static void eventually(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(30)).until(condition);
    }
}
