package dev.turnproof.selftest.wire;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.http.internal.proxy.Passage;
import dev.turnproof.tck.http.internal.proxy.ProxiedRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Servers that accept a command or a caller that they should refuse. */
final class CommandFaults {

    /** The time between a check and its write, long enough for a second request to fall into. */
    private static final long WINDOW_MILLIS = 100;

    private CommandFaults() {}

    static List<Fault> all() {
        Map<String, String> firstBodies = new ConcurrentHashMap<>();
        Map<String, String> firstAnswers = new ConcurrentHashMap<>();
        Set<String> recorded = ConcurrentHashMap.newKeySet();
        return List.of(
                Fault.of(
                                "delete ignores If-Match",
                                () -> Front.changingRequests(request -> {
                                    if (request.method().equals("DELETE")) {
                                        request.removeHeader("If-Match");
                                    }
                                }))
                        .caughtBy("REV-401", Pattern.compile("DELETE .* 204, not 409")),
                Fault.of(
                                "If-Match is checked, and the write is unconditional",
                                () -> new Front(
                                        request -> request.method().equals("PATCH"), CommandFaults::checkThenWrite))
                        .caughtBy("REV-402", "the edits that succeeded"),
                Fault.of(
                                "a request id is looked up, and recorded later",
                                () -> new Front(
                                        request -> request.is("POST", "/runs"),
                                        (passage, server) -> lookUpThenRecord(passage, recorded)))
                        .caughtBy("REV-403", "the runs that were named"),
                Fault.of(
                                "a request id ignores the body",
                                () -> Front.changingRequests(request -> {
                                    if (request.is("POST", "/runs")) {
                                        String id =
                                                JsonObject.parse(request.body()).string("requestId");
                                        request.setBody(firstBodies.computeIfAbsent(id, first -> request.body()));
                                    }
                                }))
                        .from("BodySense")
                        .caughtBy("REV-404", "202, not 409 request_conflict"),
                Fault.of(
                                "every answer is reported as accepted",
                                () -> Front.changingRequests(request -> {
                                    if (request.is("POST", "/answer")) {
                                        request.setBody(
                                                firstAnswers.computeIfAbsent(request.path(), first -> request.body()));
                                        request.setHeader("Idempotency-Key", "the answer");
                                    }
                                }))
                        .caughtBy("REV-405", "the answers that were accepted"),
                Fault.of(
                                "streams need no token, because EventSource cannot send one",
                                () -> asTheOwner(ProxiedRequest::isStream))
                        .caughtBy("SCOPE-401", Pattern.compile("stream GET .* 200, not 401")),
                Fault.of(
                                "cancel finds the run whoever asks",
                                () -> asTheOwner(request -> request.is("POST", "/cancel")))
                        .caughtBy("SCOPE-402", "cancel was answered with 200, not 404"),
                Fault.of(
                                "the list has every scope's sessions",
                                () -> asTheOwner(request -> request.is("GET", "/v1/sessions")))
                        .caughtBy("SCOPE-402", "the stranger's list has the session"),
                Fault.of("events are found by run id alone", () -> asTheOwner(request -> request.is("GET", "/events")))
                        .caughtBy("SCOPE-403", "200, not 404 run_not_found"),
                Fault.of(
                                "a ticket stands for the whole token",
                                () -> asTheOwner(
                                        request -> request.query("ticket").isPresent()))
                        .caughtBy("SCOPE-404", "200, not 401"),
                Fault.of(
                                "every origin is allowed",
                                () -> new Front(request -> true, (passage, server) -> {
                                    passage.setHeader("Access-Control-Allow-Origin", "*");
                                    passage.relay();
                                }))
                        .caughtBy("SCOPE-405", "Access-Control-Allow-Origin"));
    }

    /** Serves these requests in the scope of the first caller. */
    private static Front asTheOwner(Predicate<ProxiedRequest> unchecked) {
        var owner = new AtomicReference<String>();
        return Front.changingRequests(request -> {
            request.header("Authorization").ifPresent(token -> owner.compareAndSet(null, token));
            if (unchecked.test(request)) {
                request.setHeader("Authorization", owner.get());
            }
        });
    }

    private static void checkThenWrite(Passage passage, Front.Upstream server)
            throws IOException, InterruptedException {
        ProxiedRequest request = passage.request();
        long revision = JsonObject.parse(server.call("GET", request.path())).integer("revision");
        if (request.header("If-Match").orElseThrow().equals("\"" + revision + "\"")) {
            Thread.sleep(WINDOW_MILLIS);
            request.removeHeader("If-Match");
        }
        passage.relay();
    }

    private static void lookUpThenRecord(Passage passage, Set<String> recorded)
            throws IOException, InterruptedException {
        ProxiedRequest request = passage.request();
        JsonObject body = JsonObject.parse(request.body());
        if (!recorded.contains(body.string("requestId"))) {
            Thread.sleep(WINDOW_MILLIS);
            if (!recorded.add(body.string("requestId"))) {
                request.setBody(body.without("requestId").toString());
            }
        }
        request.setTarget(request.path().replace("/runs", "/queue"));
        passage.relay();
    }
}
