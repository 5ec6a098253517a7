package dev.turnproof.selftest.wire;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.http.internal.proxy.Frame;
import dev.turnproof.tck.http.internal.proxy.Passage;
import dev.turnproof.tck.http.internal.proxy.ProxiedRequest;
import dev.turnproof.tck.http.subject.ReferenceServer;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Servers that lose, repeat or mix up events on their way to a reader. */
final class DeliveryFaults {

    private DeliveryFaults() {}

    static List<Fault> all() {
        Set<String> taken = ConcurrentHashMap.newKeySet();
        Object broadcast = new Object();
        return List.of(
                Fault.of(
                                "deltas are sent before they are stored",
                                () -> Front.changingPages(page -> page.closed()
                                        ? page
                                        : new RunPage(
                                                page.events().stream().limit(1).toList(), 1, false)))
                        .from("BodySense")
                        .caughtBy("REPLAY-401", "after the stream never got event 2"),
                Fault.of(
                                "a failed write is logged and the event sent anyway",
                                () -> Front.changingPages(page -> {
                                    var kept = page.events().stream()
                                            .filter(event -> event.seq() != 3)
                                            .toList();
                                    return new RunPage(kept, kept.size(), page.closed());
                                }))
                        .from("BodySense")
                        .caughtBy("REPLAY-401", Pattern.compile("after the stream .*event [34]")),
                Fault.of(
                                "readers take live events from one queue",
                                () -> Front.changingEvents(
                                        event -> event.seq() <= 2 || taken.add(event.runId() + event.seq())
                                                ? List.of(event)
                                                : List.of()))
                        .from("zhayujie/CowAgent#3014")
                        .caughtBy("REPLAY-402", Pattern.compile("never got|without a terminal event")),
                Fault.of(
                                "the server replays first and subscribes afterwards",
                                () -> new Front(
                                        ProxiedRequest::isStream, (passage, server) -> join(passage, server, true)))
                        .from("agentscope-ai/agentscope#2124")
                        .caughtBy("REPLAY-403", "Joiner 1 never got"),
                Fault.of(
                                "the server subscribes first and keeps the overlap",
                                () -> new Front(
                                        ProxiedRequest::isStream, (passage, server) -> join(passage, server, false)))
                        .from("nesquena/hermes-webui#3371")
                        .caughtBy("REPLAY-403", Pattern.compile("Joiner 1 got .* twice")),
                Fault.of(
                                "a slow reader's events are dropped",
                                () -> new Front(ProxiedRequest::isStream, DeliveryFaults::dropWhenFull))
                        .from("rossoctl/cortex#924")
                        .caughtBy("REPLAY-404", "stalled never got"),
                Fault.of(
                                "a stalled reader stalls the run",
                                () -> new Front(
                                        ProxiedRequest::isStream,
                                        (passage, server) -> passage.relayFrames(frame -> {
                                            synchronized (broadcast) {
                                                passage.write(frame);
                                            }
                                        })))
                        .from("BodySense")
                        .caughtBy("REPLAY-404", "The kit waited")
                        .hanging(Duration.ofSeconds(2)),
                Fault.of(
                                "a question ends the stream",
                                () -> new Front(
                                        ProxiedRequest::isStream,
                                        (passage, server) -> passage.relayFrames(frame -> {
                                            passage.write(frame);
                                            if (frame.data().contains("run.interrupted")) {
                                                passage.write(Frame.DONE);
                                                passage.endEarly();
                                            }
                                        })))
                        .caughtBy("REPLAY-405", "without a terminal event"),
                Fault.of(
                                "replay sends the session's events after that number, of any run",
                                () -> new Front(ProxiedRequest::isStream, DeliveryFaults::replayTheSession))
                        .from("microsoft/ai-agents-for-beginners#724")
                        .caughtBy("REPLAY-406", "the runs on one run's stream"),
                Fault.of("runs are kept in memory", () -> new ReferenceServer() {
                            @Override
                            protected EngineBuilder engine(RuntimeSetup setup) {
                                return super.engine(setup).store(new MemoryStore());
                            }
                        })
                        .caughtBy("DUR-401", "404 session_not_found"),
                Fault.of(
                                "events are delivered from a buffer that is flushed when the run ends",
                                () -> new WriteBehind())
                        .caughtBy("DUR-402", "after the restart"));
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
