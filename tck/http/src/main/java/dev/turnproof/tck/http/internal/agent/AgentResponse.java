package dev.turnproof.tck.http.internal.agent;

import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.sse.SseParser;
import dev.turnproof.tck.http.internal.Http;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.runtime.stage.Timing;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Optional;

/** The JSON objects of one response: the events of a stream, or its one body. Closing it hangs up. */
public final class AgentResponse implements AutoCloseable {
    private static final int MOST_BYTES = 64 << 20;
    private static final int SHOWN_BYTES = 300;

    private final InputStream body;
    private final boolean isStream;
    private final SseParser parser = new SseParser(MOST_BYTES);
    private final Deque<String> unread = new ArrayDeque<>();
    private final byte[] buffer = new byte[8_192];

    private AgentResponse(InputStream body, boolean isStream) {
        this.body = body;
        this.isStream = isStream;
    }

    /** @throws AgentException for any status but success */
    public static AgentResponse to(HttpRequest.Builder builder) {
        HttpRequest request = builder.build();
        try {
            HttpResponse<InputStream> response = Http.CLIENT.send(request, HttpResponse.BodyHandlers.ofInputStream());
            if (response.statusCode() >= 300) {
                try (InputStream refusal = response.body()) {
                    String said = new String(refusal.readNBytes(SHOWN_BYTES), StandardCharsets.UTF_8);
                    throw new AgentException(
                            request.method() + " " + request.uri().getPath() + " got status " + response.statusCode()
                                    + ": " + said.strip().replaceAll("\\s+", " "),
                            response.statusCode());
                }
            }
            String type = response.headers().firstValue("Content-Type").orElse("");
            return new AgentResponse(
                    response.body(), type.toLowerCase(Locale.ROOT).startsWith("text/event-stream"));
        } catch (ConnectException e) {
            throw new AgentException(
                    "nothing accepts connections at " + request.uri().getAuthority());
        } catch (IOException e) {
            throw new AgentException("the connection failed: " + e.getMessage());
        } catch (InterruptedException e) {
            throw Timing.abandoned();
        }
    }

    public static AgentResponse toPost(HttpRequest.Builder request, JsonObject body) {
        return to(request.header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(body.toBytes())));
    }

    public boolean isStream() {
        return isStream;
    }

    /** Waits for the next object. Empty at the end, however the connection ended: what was said by then decides. */
    public Optional<JsonObject> next() {
        try {
            if (!isStream) {
                return Optional.of(new String(body.readNBytes(MOST_BYTES), StandardCharsets.UTF_8))
                        .filter(text -> !text.isBlank())
                        .map(AgentResponse::parse);
            }
            int count = 0;
            while (unread.isEmpty() && (count = body.read(buffer)) >= 0) {
                parser.feed(buffer, 0, count).stream()
                        .map(event -> event.data().strip())
                        .filter(data -> !data.isEmpty() && !data.equals("[DONE]"))
                        .forEach(unread::add);
            }
            return Optional.ofNullable(unread.poll()).map(AgentResponse::parse);
        } catch (IOException brokenOff) {
            return Optional.empty();
        }
    }

    private static JsonObject parse(String text) {
        try {
            return JsonObject.parse(text);
        } catch (JsonException e) {
            throw new AgentException("the answer is no JSON object: " + Show.text(text));
        }
    }

    @Override
    public void close() {
        try {
            body.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
