package dev.turnproof.selftest.wire;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.tck.http.proxy.Frame;
import dev.turnproof.tck.http.proxy.Passage;
import dev.turnproof.tck.http.proxy.Request;
import dev.turnproof.tck.http.subject.ReferenceServer;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Servers that lose, repeat or mix up events on their way to a reader. */
final class DeliveryFaults {

    private DeliveryFaults() {}

    static List<WireFault> all() {
        Set<String> taken = ConcurrentHashMap.newKeySet();
        Object broadcast = new Object();
        return List.of(
                new WireFault(
                        "deltas are sent before they are stored",
                        "REPLAY-401",
                        "after the stream never got event 2",
                        Front.changingPages(page -> page.closed()
                                ? page
                                : new RunPage(page.events().stream().limit(1).toList(), 1, false))),
                new WireFault(
                        "a failed write is logged and the event sent anyway",
                        "REPLAY-401",
                        "after the stream .*event [34]",
                        Front.changingPages(page -> {
                            var kept = page.events().stream()
                                    .filter(event -> event.seq() != 3)
                                    .toList();
                            return new RunPage(kept, kept.size(), page.closed());
                        })),
                new WireFault(
                        "readers take live events from one queue",
                        "REPLAY-402",
                        "never got|without a terminal event",
                        Front.changingEvents(event -> event.seq() <= 2 || taken.add(event.runId() + event.seq())
                                ? List.of(event)
                                : List.of())),
                new WireFault(
                        "the server replays first and subscribes afterwards",
                        "REPLAY-403",
                        "Joiner 1 never got",
                        new Front(Request::isStream, (passage, server) -> join(passage, server, true))),
                new WireFault(
                        "the server subscribes first and keeps the overlap",
                        "REPLAY-403",
                        "Joiner 1 got .* twice",
                        new Front(Request::isStream, (passage, server) -> join(passage, server, false))),
                new WireFault(
                        "a slow reader's events are dropped",
                        "REPLAY-404",
                        "stalled never got",
                        new Front(Request::isStream, DeliveryFaults::dropWhenFull)),
                new WireFault(
                        "a stalled reader stalls the run",
                        "REPLAY-404",
                        "The kit waited",
                        new Front(
                                Request::isStream,
                                (passage, server) -> passage.relayFrames(frame -> {
                                    synchronized (broadcast) {
                                        passage.write(frame);
                                    }
                                }))),
                new WireFault(
                        "a question ends the stream",
                        "REPLAY-405",
                        "without a terminal event",
                        new Front(
                                Request::isStream,
                                (passage, server) -> passage.relayFrames(frame -> {
                                    passage.write(frame);
                                    if (frame.data().contains("run.interrupted")) {
                                        passage.write(Frame.DONE);
                                        passage.endEarly();
                                    }
                                }))),
                new WireFault(
                        "replay sends the session's events after that number, of any run",
                        "REPLAY-406",
                        "the runs on one run's stream",
                        new Front(Request::isStream, DeliveryFaults::replayTheSession)),
                new WireFault("runs are kept in memory", "DUR-401", "404 session_not_found", new ReferenceServer() {
                    @Override
                    protected EngineBuilder engine(RuntimeSetup setup) {
                        return super.engine(setup).store(new MemoryStore());
                    }
                }),
                new WireFault(
                        "events are delivered from a buffer that is flushed when the run ends",
                        "DUR-402",
                        "after the restart",
                        new WriteBehind()));
    }

    /** The moment between the two steps is stretched until an event falls into it. */
    private static void join(Passage passage, Front.Upstream server, boolean replayFirst)
            throws IOException, InterruptedException {
        RunPage before = server.page(passage.request().path());
        if (before.lastSeq() <= 2) {
            passage.relay();
            return;
        }
        passage.begin(200, "text/event-stream");
        RunPage after = before;
        while (after.lastSeq() == before.lastSeq() && !after.closed()) {
            after = server.page(passage.request().path());
        }
        for (RunEvent event : (replayFirst ? before : after).events()) {
            passage.write(Frame.of(event));
        }
        passage.request().setCursor(before.lastSeq() + (replayFirst ? 1 : 0));
        Passage.readFrames(passage.forward(), passage::write);
    }

    private static void dropWhenFull(Passage passage, Front.Upstream server) throws IOException, InterruptedException {
        var writer = new ThreadPoolExecutor(
                1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(4), new ThreadPoolExecutor.DiscardOldestPolicy());
        try {
            passage.relayFrames(frame -> {
                var unused = writer.submit(() -> {
                    passage.write(frame);
                    return true;
                });
            });
        } finally {
            writer.shutdown();
        }
        writer.awaitTermination(1, TimeUnit.MINUTES);
    }

    private static void replayTheSession(Passage passage, Front.Upstream server)
            throws IOException, InterruptedException {
        String session = passage.request().path().replaceFirst("/runs/.*", "");
        passage.begin(200, "text/event-stream");
        for (Turn turn : Conversation.fromJson(JsonObject.parse(server.call("GET", session)))
                .turns()) {
            String events = session + "/runs/" + turn.id() + "/events?after_seq="
                    + passage.request().cursor();
            for (RunEvent event : server.page(events).events()) {
                passage.write(Frame.of(event));
            }
        }
    }
}
