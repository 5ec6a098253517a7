package dev.turnproof.selftest.wire;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.client.internal.Incoming;
import dev.turnproof.tck.http.proxy.Frame;
import dev.turnproof.tck.http.proxy.Passage;
import dev.turnproof.tck.http.proxy.Request;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Servers that misspell events or misread cursors. */
final class FormatFaults {

    private FormatFaults() {}

    static List<WireFault> all() {
        return List.of(
                new WireFault(
                        "the stream stamps its own time",
                        "WIRE-10",
                        "changed: event.time",
                        Front.changingEvents(event -> List.of(new RunEvent(
                                event.sessionId(), event.runId(), event.seq(), Instant.EPOCH, event.payload())))),
                new WireFault(
                        "two allocators reuse a number",
                        "WIRE-10",
                        "numbers of the stored events",
                        new Front(
                                Request::isPage,
                                (passage, server) ->
                                        passage.relayText(page -> page.replace("\"seq\":3,", "\"seq\":2,")))),
                new WireFault(
                        "ids count the frames of a connection",
                        "WIRE-11",
                        "id at or after event 2",
                        new Front(Request::isStream, FormatFaults::countFrames)),
                new WireFault(
                        "line ends go into a data line unescaped",
                        "WIRE-12",
                        "a frame that is no event",
                        new Front(
                                Request::isStream,
                                (passage, server) -> passage.relayFrames(
                                        frame -> passage.write(frame.text().replace("\\n", "\n"))))),
                new WireFault(
                        "the stream is in Latin-1",
                        "WIRE-12",
                        "changed the reply",
                        new Front(
                                Request::isStream,
                                (passage, server) -> passage.relayFrames(
                                        frame -> passage.write(frame.text().getBytes(StandardCharsets.ISO_8859_1))))),
                new WireFault(
                        "a streamed send subscribes after its run has started",
                        "WIRE-13",
                        "never got event 1",
                        new Front(
                                request -> request.is("POST", "/runs"),
                                (passage, server) -> passage.relayFrames(
                                        frame -> passage.write(frame.id().equals("1") ? "" : frame.text())))),
                new WireFault(
                        "a missing prompt becomes the word null",
                        "WIRE-14",
                        "202, not 400",
                        Front.changingRequests(request -> {
                            if (request.is("POST", "/runs") && request.body().equals("{}")) {
                                request.setBody("{\"prompt\":\"null\"}");
                            }
                        })),
                new WireFault(
                        "a body of any size is read",
                        "WIRE-15",
                        "expected: 413",
                        Front.changingRequests(
                                request -> request.setBody(request.body().strip()))),
                new WireFault(
                        "Last-Event-ID is ignored",
                        "WIRE-20",
                        "Last-Event-ID 1 got event 1",
                        Front.changingRequests(request -> request.removeHeader("Last-Event-ID"))),
                new WireFault(
                        "the cursor's own event is sent again",
                        "WIRE-20",
                        "after_seq=1 got event 1",
                        Front.changingRequests(request -> {
                            if (request.isStream()) {
                                request.setCursor(Math.max(0, request.cursor() - 1));
                            }
                        })),
                new WireFault(
                        "ids are compared as text",
                        "WIRE-20",
                        "after_seq=2 never got|without a terminal event",
                        new Front(Request::isStream, FormatFaults::compareAsText)),
                new WireFault(
                        "after_seq wins over Last-Event-ID",
                        "WIRE-21",
                        "got event 2 .* not due",
                        Front.changingRequests(request ->
                                request.query("after_seq").ifPresent(seq -> request.removeHeader("Last-Event-ID")))),
                new WireFault(
                        "a finished run gets an empty stream, so EventSource never stops",
                        "WIRE-22",
                        "expected: 204",
                        new Front(
                                Request::isStream,
                                (passage, server) ->
                                        replacing(204, passage, () -> passage.begin(200, "text/event-stream")))),
                new WireFault(
                        "a malformed cursor is read as 0",
                        "WIRE-23",
                        "200, not 400 invalid_cursor",
                        Front.changingRequests(request ->
                                request.setTarget(request.target().replaceFirst("after_seq=[a-z]+", "after_seq=0")))),
                new WireFault(
                        "an unknown run is an empty log",
                        "WIRE-23",
                        "200, not 404 run_not_found",
                        new Front(
                                Request::isPage,
                                (passage, server) -> replacing(404, passage, () -> {
                                    passage.begin(200, "application/json");
                                    passage.write(new RunPage(List.of(), 0, false)
                                            .toJson()
                                            .toString());
                                }))),
                new WireFault(
                        "an unknown id replays everything",
                        "WIRE-23",
                        "200, not 409 cursor_ahead",
                        new Front(
                                Request::isStream,
                                (passage, server) -> replacing(409, passage, () -> {
                                    passage.request().setCursor(0);
                                    passage.relay();
                                }))),
                new WireFault(
                        "an empty page says that the run has ended",
                        "WIRE-24",
                        "closed, while the model is still replying",
                        Front.changingPages(page -> new RunPage(
                                page.events(),
                                page.lastSeq(),
                                page.closed() || page.events().isEmpty()))));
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
