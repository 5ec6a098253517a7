package dev.turnproof.selftest.wire;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.client.internal.Incoming;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.http.internal.proxy.Frame;
import dev.turnproof.tck.http.internal.proxy.Passage;
import dev.turnproof.tck.http.internal.proxy.ProxiedRequest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** Servers that misspell events or misread cursors. */
final class FormatFaults {

    private FormatFaults() {}

    static List<Fault> all() {
        return List.of(
                Fault.of(
                                "the stream stamps its own time",
                                () -> Front.changingEvents(event -> List.of(new RunEvent(
                                        event.sessionId(),
                                        event.runId(),
                                        event.seq(),
                                        Instant.EPOCH,
                                        event.payload()))))
                        .caughtBy("WIRE-10", "changed: event.time"),
                Fault.of(
                                "two allocators reuse a number",
                                () -> new Front(
                                        ProxiedRequest::isPage,
                                        (passage, server) ->
                                                passage.relayText(page -> page.replace("\"seq\":3,", "\"seq\":2,"))))
                        .from("BodySense")
                        .caughtBy("WIRE-10", "numbers of the stored events"),
                Fault.of(
                                "ids count the frames of a connection",
                                () -> new Front(ProxiedRequest::isStream, FormatFaults::countFrames))
                        .caughtBy("WIRE-11", "id at or after event 2"),
                Fault.of(
                                "line ends go into a data line unescaped",
                                () -> new Front(
                                        ProxiedRequest::isStream,
                                        (passage, server) -> passage.relayFrames(frame ->
                                                passage.write(frame.text().replace("\\n", "\n")))))
                        .caughtBy("WIRE-12", "a frame that is no event"),
                Fault.of(
                                "the stream is in Latin-1",
                                () -> new Front(
                                        ProxiedRequest::isStream,
                                        (passage, server) -> passage.relayFrames(frame ->
                                                passage.write(frame.text().getBytes(StandardCharsets.ISO_8859_1)))))
                        .caughtBy("WIRE-12", "changed the reply"),
                Fault.of(
                                "a streamed send subscribes after its run has started",
                                () -> new Front(
                                        request -> request.is("POST", "/runs"),
                                        (passage, server) -> passage.relayFrames(frame ->
                                                passage.write(frame.id().equals("1") ? "" : frame.text()))))
                        .caughtBy("WIRE-13", "never got event 1"),
                Fault.of(
                                "a missing prompt becomes the word null",
                                () -> Front.changingRequests(request -> {
                                    if (request.is("POST", "/runs")
                                            && request.body().equals("{}")) {
                                        request.setBody("{\"prompt\":\"null\"}");
                                    }
                                }))
                        .caughtBy("WIRE-14", "202, not 400"),
                Fault.of(
                                "a body of any size is read",
                                () -> Front.changingRequests(request ->
                                        request.setBody(request.body().strip())))
                        .caughtBy("WIRE-15", "expected: 413"),
                Fault.of(
                                "Last-Event-ID is ignored",
                                () -> Front.changingRequests(request -> request.removeHeader("Last-Event-ID")))
                        .caughtBy("WIRE-20", "Last-Event-ID 1 got event 1"),
                Fault.of(
                                "the cursor's own event is sent again",
                                () -> Front.changingRequests(request -> {
                                    if (request.isStream()) {
                                        request.setCursor(Math.max(0, request.cursor() - 1));
                                    }
                                }))
                        .caughtBy("WIRE-20", "after_seq=1 got event 1"),
                Fault.of(
                                "ids are compared as text",
                                () -> new Front(ProxiedRequest::isStream, FormatFaults::compareAsText))
                        .caughtBy("WIRE-20", Pattern.compile("after_seq=2 never got|without a terminal event")),
                Fault.of(
                                "after_seq wins over Last-Event-ID",
                                () -> Front.changingRequests(request -> request.query("after_seq")
                                        .ifPresent(seq -> request.removeHeader("Last-Event-ID"))))
                        .caughtBy("WIRE-21", Pattern.compile("got event 2 .* not due")),
                Fault.of(
                                "a finished run gets an empty stream, so EventSource never stops",
                                () -> new Front(
                                        ProxiedRequest::isStream,
                                        (passage, server) ->
                                                replacing(204, passage, () -> passage.begin(200, "text/event-stream"))))
                        .caughtBy("WIRE-22", "expected: 204"),
                Fault.of(
                                "a malformed cursor is read as 0",
                                () -> Front.changingRequests(request -> request.setTarget(
                                        request.target().replaceFirst("after_seq=[a-z]+", "after_seq=0"))))
                        .caughtBy("WIRE-23", "200, not 400 invalid_cursor"),
                Fault.of(
                                "an unknown run is an empty log",
                                () -> new Front(
                                        ProxiedRequest::isPage,
                                        (passage, server) -> replacing(404, passage, () -> {
                                            passage.begin(200, "application/json");
                                            passage.write(new RunPage(List.of(), 0, false)
                                                    .toJson()
                                                    .toString());
                                        })))
                        .caughtBy("WIRE-23", "200, not 404 run_not_found"),
                Fault.of(
                                "an unknown id replays everything",
                                () -> new Front(
                                        ProxiedRequest::isStream,
                                        (passage, server) -> replacing(409, passage, () -> {
                                            passage.request().setCursor(0);
                                            passage.relay();
                                        })))
                        .from("microsoft/ai-agents-for-beginners#724")
                        .caughtBy("WIRE-23", "200, not 409 cursor_ahead"),
                Fault.of(
                                "an empty page says that the run has ended",
                                () -> Front.changingPages(page -> new RunPage(
                                        page.events(),
                                        page.lastSeq(),
                                        page.closed() || page.events().isEmpty())))
                        .caughtBy("WIRE-24", "closed, while the model is still replying"));
    }

    private static void countFrames(Passage passage, Front.Upstream server) throws IOException, InterruptedException {
        var count = new AtomicInteger();
        passage.relayFrames(
                frame -> passage.write(new Frame(frame.type(), String.valueOf(count.incrementAndGet()), frame.data())));
    }

    private static void compareAsText(Passage passage, Front.Upstream server) throws IOException, InterruptedException {
        String cursor = String.valueOf(passage.request().cursor());
        passage.relayFrames(frame -> passage.write(frame.id().compareTo(cursor) > 0 ? frame.text() : ""));
    }

    private interface Answering {
        void run() throws IOException, InterruptedException;
    }

    private static void replacing(int status, Passage passage, Answering instead)
            throws IOException, InterruptedException {
        Incoming answer = passage.forward();
        if (answer.status() == status) {
            instead.run();
        } else {
            passage.relay(answer);
        }
    }
}
