package dev.turnproof.tck.http.internal.probe;

import dev.turnproof.client.internal.Incoming;
import dev.turnproof.client.internal.Paths;
import dev.turnproof.tck.http.internal.Http;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.runtime.stage.Timing;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpTimeoutException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Somebody who sends requests with certain headers, once each. Every request becomes a step of the history. */
public final class WireCaller {

    private static final String STREAM = "text/event-stream";

    /** One exchange, given where to note what came of it. */
    private interface Attempt<T> {
        T make(String call, Incoming answer, Consumer<String> history) throws IOException, InterruptedException;
    }

    private final WireProbe probe;
    private final String name;
    private final Map<String, String> headers;

    WireCaller(WireProbe probe, String name, Map<String, String> headers) {
        this.probe = probe;
        this.name = name;
        this.headers = headers;
    }

    public WireCaller with(String header, Object value) {
        var all = new LinkedHashMap<>(headers);
        all.put(header, value.toString());
        return new WireCaller(probe, name, all);
    }

    /** Leaves no step, for polling and cleaning up. */
    WireCaller unrecorded() {
        return new WireCaller(probe, "", headers);
    }

    public Response get(String path) {
        return call("GET", path, "");
    }

    public Response call(String method, String path, Object body) {
        return tryCall(method, path, body).orElseThrow(() -> broke(method, path));
    }

    /** Empty if the server closed the connection without an answer. */
    public Optional<Response> tryCall(String method, String path, Object body) {
        return exchange(method, path, body.toString(), "application/json", this::whole);
    }

    /** Asks for a stream where a refusal or no content is due. If a stream comes, it is left unread. */
    public Response tryStream(String path) {
        return exchange("GET", path, "", STREAM, this::whole).orElseThrow(() -> broke("GET", path));
    }

    public Reader stream(String path) {
        return stream("GET", path, "");
    }

    public Reader stream(String method, String path, Object body) {
        return exchange(method, path, body.toString(), STREAM, (call, answer, history) -> {
                    if (!isStream(answer)) {
                        throw new Violation(
                                call + " was answered with " + whole(call, answer, history) + ", not with a stream.");
                    }
                    history.accept("opened");
                    return new Reader(answer, probe.trial().timeout(), history);
                })
                .orElseThrow(() -> broke(method, path));
    }

    private Response whole(String call, Incoming answer, Consumer<String> history)
            throws IOException, InterruptedException {
        try (answer) {
            byte[] body =
                    isStream(answer) ? new byte[0] : answer.rest(probe.trial().timeout());
            var response =
                    new Response(call, answer.status(), answer.headers(), new String(body, StandardCharsets.UTF_8));
            history.accept(response.toString());
            return response;
        }
    }

    private static boolean isStream(Incoming answer) {
        return answer.status() == 200
                && answer.headers().firstValue("Content-Type").orElse("").startsWith(STREAM);
    }

    private <T> Optional<T> exchange(String method, String path, String body, String accept, Attempt<T> attempt) {
        var request = HttpRequest.newBuilder(Paths.resolve(probe.server(), path))
                .timeout(probe.trial().timeout())
                .header("Accept", accept)
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (!body.isEmpty()) {
            request.header("Content-Type", "application/json");
        }
        headers.forEach(request::header);
        String call = describe(method, path, body, accept);
        Consumer<String> history = record(call);
        try {
            Incoming answer = Incoming.of(Http.CLIENT, request.build());
            probe.trial().cleanUp(answer);
            return Optional.of(attempt.make(call, answer, history));
        } catch (ConnectException | HttpConnectTimeoutException e) {
            throw Undecided.inconclusive("The server could not be reached: " + Show.error(e));
        } catch (HttpTimeoutException e) {
            throw new Violation(
                    call + " got no answer in " + Show.duration(probe.trial().timeout()) + ".");
        } catch (IOException e) {
            history.accept("connection closed");
            return Optional.empty();
        } catch (InterruptedException e) {
            throw Timing.abandoned();
        }
    }

    private Consumer<String> record(String call) {
        if (name.isEmpty()) {
            return observed -> {};
        }
        int step = probe.script().step(name, call, "");
        return observed -> probe.script().observe(step, observed);
    }

    private String describe(String method, String path, String body, String accept) {
        var call = new StringBuilder(accept.equals(STREAM) ? "stream " : "")
                .append(method)
                .append(' ');
        call.append(path.replace(Paths.SESSIONS + "/", "").replaceFirst("ticket=[^&]*", "ticket=***"));
        headers.forEach(
                (header, value) -> call.append(header.equals("Authorization") ? "" : " " + header + ": " + value));
        call.append(body.isEmpty() ? "" : " " + (body.length() > 200 ? Show.count(body.length(), "character") : body));
        return probe.names().shorten(call.toString());
    }

    private Violation broke(String method, String path) {
        return new Violation(
                "The server closed the connection without answering " + describe(method, path, "", "") + ".");
    }
}
