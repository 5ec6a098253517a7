package dev.turnproof.selftest.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.sse.SseParser;
import dev.turnproof.client.EngineClient;
import dev.turnproof.client.internal.Paths;
import dev.turnproof.tck.http.internal.Http;
import dev.turnproof.tck.http.internal.probe.WireEvents;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dturnproof.streams=1000 -Dturnproof.deltas=200} gives the long version. */
class ManyStreamsTest {

    private static final int RUNS = Integer.getInteger("turnproof.streams", 50);
    private static final int DELTAS = Integer.getInteger("turnproof.deltas", 5);

    @Test
    void allRunsStreamAtOnceInASmallHeapAndNothingIsLost(@TempDir Path folder) throws Exception {
        try (var server = new Child(
                folder,
                "-Xmx512m",
                "-XX:+ExitOnOutOfMemoryError",
                BusyServer.class.getName(),
                "" + RUNS,
                "" + DELTAS)) {
            URI uri = server.uri();
            EngineClient client = EngineClient.connect(uri, BusyServer.TOKEN);
            var streams = new ArrayList<CompletableFuture<List<RunEvent>>>();
            var delays = new ConcurrentLinkedQueue<Long>();
            for (int i = 0; i < RUNS; i++) {
                streams.add(read(
                        uri,
                        client.runs().send(client.sessions().create("run " + i).id(), "go"),
                        delays));
            }

            for (var stream : streams) {
                List<RunEvent> events = stream.get(5, TimeUnit.MINUTES);
                assertThat(events)
                        .map(RunEvent::seq)
                        .isEqualTo(
                                LongStream.rangeClosed(1, events.size()).boxed().toList());
                assertThat(WireEvents.text(events)).isEqualTo(BusyServer.text(DELTAS));
                assertThat(events.get(events.size() - 1).type()).isEqualTo("run.completed");
            }
            List<Long> sorted = delays.stream().sorted().toList();
            System.out.printf(
                    "%d runs, %d delta events; from an event's time to its reader: median %d ms, p99 %d ms%n",
                    RUNS, sorted.size(), sorted.get(sorted.size() / 2), sorted.get(sorted.size() * 99 / 100));
        }
    }

    /** On one connection, with no recovery that could hide a loss. */
    private static CompletableFuture<List<RunEvent>> read(URI server, RunRef run, Queue<Long> delays) {
        var request = HttpRequest.newBuilder(Paths.resolve(server, Paths.events(run)))
                .header("Authorization", "Bearer " + BusyServer.TOKEN);
        var parser = new SseParser(Limits.RECORD_BYTES);
        var events = new ArrayList<RunEvent>();
        Consumer<byte[]> onBytes = bytes -> parser.feed(bytes, 0, bytes.length).stream()
                .filter(frame -> frame.type().equals("message"))
                .map(frame -> RunEvent.parse(frame.data()))
                .forEach(event -> {
                    events.add(event);
                    if (event.payload() instanceof Payload.MessageDelta) {
                        delays.add(System.currentTimeMillis() - event.time().toEpochMilli());
                    }
                });
        return Http.CLIENT
                .sendAsync(
                        request.build(),
                        HttpResponse.BodyHandlers.ofByteArrayConsumer(bytes -> bytes.ifPresent(onBytes)))
                .thenApply(response -> events);
    }
}
