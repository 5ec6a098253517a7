package dev.turnproof.selftest.wire;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.sse.SseEvent;
import dev.turnproof.api.sse.SseParser;
import dev.turnproof.client.internal.Incoming;
import dev.turnproof.client.internal.Paths;
import dev.turnproof.tck.http.internal.Http;
import dev.turnproof.tck.http.subject.WireClient;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Consumer;

/** A correct client that shares no recovery code with the reference one. Each fault overrides one of its steps. */
class PlainClient implements WireClient {

    RunRef run;
    long cursor;
    boolean over;
    Consumer<RunEvent> applied;
    SseParser parser;

    @Override
    public RunRef send(Server server, String sessionId, String prompt) {
        for (String requestId = UUID.randomUUID().toString(); ; requestId = idForRetry(requestId)) {
            var body = JsonObject.EMPTY.with("prompt", prompt).with("requestId", requestId);
            var request = request(server, Paths.session(sessionId) + "/queue")
                    .POST(HttpRequest.BodyPublishers.ofString(body.toString()));
            var answer = Http.CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
            var accepted = answer.exceptionally(lost -> null).join();
            if (accepted != null) {
                return new RunRef(sessionId, JsonObject.parse(accepted.body()).string("runId"));
            }
        }
    }

    String idForRetry(String requestId) {
        return requestId;
    }

    @Override
    public void follow(Server server, RunRef first, Consumer<RunEvent> listener) {
        run = first;
        applied = listener;
        try {
            while (!over) {
                connect(server);
                Thread.sleep(1);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void connect(Server server) throws InterruptedException {
        parser = new SseParser(Limits.RECORD_BYTES);
        var request = request(server, Paths.events(run)).header("Last-Event-ID", String.valueOf(cursor));
        try (Incoming stream = Incoming.of(
                Http.CLIENT, request.header("Accept", "text/event-stream").build())) {
            if (stream.status() != 200) {
                onStatus(stream.status());
                return;
            }
            for (byte[] chunk = stream.next(silence(server)); chunk != null; chunk = stream.next(silence(server))) {
                onChunk(chunk);
                if (over) {
                    return;
                }
            }
            onEndOfStream();
        } catch (IOException e) {
            onBrokenConnection();
        }
    }

    Duration silence(Server server) {
        return server.silence();
    }

    void onStatus(int status) {
        if (status >= 400 && status < 500) {
            throw new IllegalStateException("status " + status);
        }
    }

    void onEndOfStream() {}

    void onBrokenConnection() {}

    void onChunk(byte[] chunk) {
        parser.feed(chunk, 0, chunk.length).forEach(this::onFrame);
    }

    void onFrame(SseEvent frame) {
        if (!frame.type().startsWith("stream.")) {
            onEvent(RunEvent.parse(frame.data()));
        }
    }

    /** What it passes over after a gap comes again on the next connection. */
    void onEvent(RunEvent event) {
        if (event.runId().equals(run.runId()) && event.seq() == cursor + 1) {
            apply(event);
        }
    }

    void apply(RunEvent event) {
        applied.accept(event);
        cursor = event.seq();
        if (event.payload() instanceof Payload.RunContinued link) {
            run = new RunRef(run.sessionId(), link.nextRunId());
            cursor = 0;
        } else {
            over = event.terminal();
        }
    }

    private static HttpRequest.Builder request(Server server, String path) {
        return HttpRequest.newBuilder(Paths.resolve(server.uri(), path))
                .header("Authorization", "Bearer " + server.token());
    }
}
