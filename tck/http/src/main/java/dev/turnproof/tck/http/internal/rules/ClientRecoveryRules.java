package dev.turnproof.tck.http.internal.rules;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.client.internal.Incoming;
import dev.turnproof.tck.http.internal.probe.ClientProbe;
import dev.turnproof.tck.http.internal.probe.Run;
import dev.turnproof.tck.http.internal.probe.WireChat;
import dev.turnproof.tck.http.internal.probe.WireEvents;
import dev.turnproof.tck.http.internal.proxy.Frame;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** A client outlasts its connections. */
public interface ClientRecoveryRules extends Contract {

    @Tag("wire")
    @Rule(
            id = "WIRE-60",
            text = "A client resumes when its stream ends cleanly after each event.",
            cause = "the end of the stream counts as the end of the run",
            phase = Phase.RUNTIME)
    default void resumesAfterEveryEvent(ClientProbe client) {
        client.expectFollows(
                client.wire().finished("Hello"),
                passage -> passage.relayFrames(frame -> {
                    passage.write(frame);
                    client.fault("end the stream after event " + frame.id());
                    passage.endEarly();
                }));
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-61",
            text =
                    "A client whose connection breaks inside an event, or inside a character, resumes before that event.",
            cause = "a cut line that is read as a whole one, or a cursor that moves before its event is whole",
            phase = Phase.RUNTIME)
    default void resumesAfterACutInsideAnEvent(ClientProbe client) {
        Set<String> cutOnce = ConcurrentHashMap.newKeySet();
        client.expectFollows(
                client.wire().finished(WireTexts.WIDE),
                passage -> passage.relayFrames(frame -> {
                    if (frame.isSignal() || !cutOnce.add(frame.id())) {
                        passage.write(frame);
                        return;
                    }
                    byte[] bytes = frame.text().getBytes(StandardCharsets.UTF_8);
                    int at = IntStream.range(0, bytes.length)
                            .filter(i -> bytes[i] < 0)
                            .findFirst()
                            .orElse(bytes.length / 2);
                    passage.write(Arrays.copyOf(bytes, at + 1));
                    client.fault("break the connection inside event " + frame.id());
                    passage.cut();
                }));
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-67",
            text = "A client gives up on a connection that has gone silent, and resumes.",
            cause = "a timeout that covers only the headers of an answer",
            phase = Phase.RUNTIME)
    default void leavesASilentConnection(ClientProbe client) {
        client.distrustSilenceAfter(Duration.ofMillis(250));
        // Once the stall is over, a slow server must not make the client give up on its other connections too.
        Run run = client.wire().finished("Hello");
        List<RunEvent> stored = run.stored();

        client.expectFollows(run, passage -> {
            if (!passage.request().isStream()) {
                passage.relay();
                return;
            }
            passage.begin(200, "text/event-stream");
            for (RunEvent event : WireEvents.after(passage.request().cursor(), stored)) {
                passage.write(Frame.of(event));
                if (client.faultAtMost(1, "go silent after event " + event.seq())) {
                    passage.stall();
                }
            }
        });
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-68",
            text = "A client tries again after a proxy's 502 or 503.",
            cause = "any error status ends the recovery, or its body is expected to be JSON",
            phase = Phase.RUNTIME)
    default void outlastsAnOutage(ClientProbe client) {
        var statuses = new ConcurrentLinkedQueue<>(List.of(502, 503));
        client.expectFollows(client.wire().finished("Hello"), passage -> {
            Integer status = statuses.poll();
            if (status == null) {
                passage.relay();
            } else {
                client.fault("answer " + status);
                passage.begin(status, "text/html");
                passage.write("<h1>Back soon</h1>");
            }
        });
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-69",
            text = "A client that loses the answer to a send repeats it under the same request id.",
            cause = "a request id that is made for each attempt, or none at all",
            phase = Phase.RUNTIME)
    default void repeatsASendSafely(ClientProbe client) {
        WireChat chat = client.wire().newChat();
        String prompt = client.wire().prompt();

        Run run = client.send(chat, prompt, passage -> {
            Incoming answer = passage.forward();
            if (passage.request().method().equals("POST") && client.faultAtMost(1, "lose the answer to the send")) {
                passage.cut();
            }
            passage.relay(answer);
        });

        run.ended();
        chat.expectTurns(1);
        client.wire().script().expectModelCalls(prompt, 1);
    }
}
