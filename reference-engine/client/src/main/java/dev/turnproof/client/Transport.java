package dev.turnproof.client;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.client.internal.Incoming;
import dev.turnproof.client.internal.Paths;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.function.Supplier;

/** Sends requests, and sends them again while the failure may pass. Every request of this client is safe to repeat. */
record Transport(HttpClient http, URI base, Supplier<String> token, Duration silence, Duration patience) {

    /** @param repeated whether an earlier attempt may have taken effect */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and a copy of an artifact would be costly.
    record Response(int status, byte[] body, boolean repeated) {
        Response requireSuccess() {
            if (status / 100 != 2) {
                throw ApiException.of(status, body);
            }
            return this;
        }

        JsonObject json() {
            return JsonObject.parse(requireSuccess().body);
        }
    }

    HttpRequest.Builder get(String path) {
        return HttpRequest.newBuilder(Paths.resolve(base, path))
                .timeout(silence)
                .header("Accept", "application/json");
    }

    HttpRequest.Builder write(String method, String path, JsonObject body) {
        return get(path)
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body.toBytes()));
    }

    /** One attempt. */
    Incoming open(HttpRequest.Builder request) throws IOException, InterruptedException {
        return Incoming.of(
                http,
                request.setHeader("Authorization", "Bearer " + sendable(token.get()))
                        .build());
    }

    Response call(HttpRequest.Builder request) {
        return call(request, (incoming, repeated) -> new Response(incoming.status(), incoming.rest(silence), repeated));
    }

    /** For an answer that may be long: it is parsed while the server is still writing it. */
    JsonObject read(String path) {
        try {
            return call(get(path), (incoming, repeated) -> {
                if (incoming.status() / 100 != 2) {
                    throw ApiException.of(incoming.status(), incoming.rest(silence));
                }
                return Json.parse(incoming.stream(silence)).asObject();
            });
        } catch (JsonException e) {
            // A provider's data may have a key that only the whole body's parser takes.
            return call(get(path)).json();
        }
    }

    private interface Reading<T> {
        T of(Incoming incoming, boolean repeated) throws IOException, InterruptedException;
    }

    private <T> T call(HttpRequest.Builder request, Reading<T> reading) {
        var backoff = new Backoff(patience);
        try {
            for (boolean repeated = false; ; repeated = true) {
                Exception failure;
                try (Incoming incoming = open(request)) {
                    if (!ApiException.passing(incoming.status())) {
                        return reading.of(incoming, repeated);
                    }
                    failure = ApiException.of(incoming.status(), incoming.rest(silence));
                } catch (IOException e) {
                    failure = e;
                }
                backoff.pause(failure);
            }
        } catch (InterruptedException e) {
            throw UnreachableException.interrupted(e);
        }
    }

    /** Checked here because the JDK quotes an illegal header value in its exception. */
    private static String sendable(String token) {
        String stripped = token.strip();
        if (!stripped.chars().allMatch(c -> c > ' ' && c < 0x7F)) {
            throw new IllegalArgumentException("a token must be visible ASCII characters, without spaces");
        }
        return stripped;
    }
}
