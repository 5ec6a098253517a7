package dev.turnproof.tck.http.internal.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.tck.http.internal.probe.Reader;
import dev.turnproof.tck.http.internal.probe.Response;
import dev.turnproof.tck.http.internal.probe.Run;
import dev.turnproof.tck.http.internal.probe.WireChat;
import dev.turnproof.tck.http.internal.probe.WireEvents;
import dev.turnproof.tck.http.internal.probe.WireProbe;
import dev.turnproof.tck.http.internal.proxy.Frame;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;

/** What a server's answers look like. */
public interface FormatRules extends Contract {

    @Tag("wire")
    @Rule(
            id = "WIRE-10",
            text = "A live stream, a replayed stream and the pages of a run carry the same events, numbered from 1.",
            cause = "an envelope that is built once for the stream and again for the store",
            phase = Phase.RUNTIME)
    default void oneEnvelopeEverywhere(WireProbe probe) {
        var held = probe.held();
        Reader live = held.run().read().untilText(WireProbe.HALF);
        held.hold().release();
        List<RunEvent> stored = held.run().ended();

        assertThat(stored.stream().map(RunEvent::seq).toList())
                .as("the numbers of the stored events")
                .isEqualTo(LongStream.rangeClosed(1, stored.size()).boxed().toList());
        WireEvents.expectSame("The live stream", live.untilTerminal(), stored);
        WireEvents.expectSame("The replayed stream", held.run().read().untilTerminal(), stored);
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-11",
            text = "An event's id on the stream is its seq, also after a cursor, and no signal changes the id.",
            cause = "ids that count the frames of one connection, or are left out",
            phase = Phase.RUNTIME)
    default void idIsTheSeq(WireProbe probe) {
        Reader reader = probe.finished("Hello").readAfter(1);
        reader.untilEnd();

        long seq = 0;
        for (Frame frame : reader.frames()) {
            seq = frame.isSignal() ? seq : frame.event().seq();
            assertThat(frame.id())
                    .as("the stream's id at or after event " + seq)
                    .isEqualTo(String.valueOf(seq));
        }
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-12",
            text = "Text reaches a reader exactly, line ends and characters outside ASCII included.",
            cause = "a line end that is written into a data line unescaped, or another encoding than UTF-8",
            phase = Phase.RUNTIME)
    default void textIsExact(WireProbe probe) {
        String text = WireTexts.FRAMING + WireTexts.WIDE + WireTexts.SEPARATORS;

        String streamed = WireEvents.text(probe.finished(text).read().untilTerminal());

        Difference.between("text", Json.of(text), Json.of(streamed)).ifPresent(difference -> {
            throw new Violation("The stream changed the reply: " + difference);
        });
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-13",
            text = "A send that asks for a stream gets the new run's events, and a Location to resume from.",
            cause = "a streamed send that bypasses the run's log",
            phase = Phase.RUNTIME)
    default void sendCanStream(WireProbe probe) {
        WireChat chat = probe.newChat();

        Reader reader = probe.owner().stream("POST", chat.path() + "/runs", WireChat.prompt(probe.prompt()));
        List<RunEvent> streamed = reader.untilTerminal();

        Run run = chat.run(streamed.get(0).runId());
        WireEvents.expectSame("The sender", streamed, run.ended());
        assertThat(reader.location()).as("the Location header").endsWith(run.events());
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-14",
            text = "A malformed command gets 400 as problem+json, and starts nothing.",
            cause = "a body that is used before it is validated",
            phase = Phase.RUNTIME)
    default void malformedCommandIsRefused(WireProbe probe) {
        WireChat chat = probe.newChat();

        for (String body : List.of("{\"prompt\":", "[]", "{}", "{\"prompt\":7}")) {
            Response response = chat.trySend(body);
            response.expectRefusal("400 invalid_request");
            assertThat(response.header("Content-Type")).as("its Content-Type").startsWith("application/problem+json");
        }
        chat.expectTurns(0);
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-15",
            text = "A body of more than 16 MiB gets 413, and starts nothing.",
            cause = "a body that is read whole before its size is checked",
            phase = Phase.VOLUME)
    default void oversizedBodyIsRefused(WireProbe probe) {
        WireChat chat = probe.newChat();
        String body = WireChat.prompt("hello") + " ".repeat(Limits.RECORD_BYTES);

        // A server may close the connection while the body is still on its way, and that can hide its answer.
        Optional<Response> answer = probe.owner().tryCall("POST", chat.path() + "/runs", body);

        answer.ifPresent(
                response -> assertThat(response.status()).as("the status").isEqualTo(413));
        chat.expectTurns(0);
    }
}
