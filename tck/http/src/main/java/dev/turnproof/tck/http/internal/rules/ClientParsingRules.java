package dev.turnproof.tck.http.internal.rules;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.tck.http.internal.probe.ClientProbe;
import dev.turnproof.tck.http.internal.probe.Run;
import dev.turnproof.tck.http.internal.proxy.Frame;
import dev.turnproof.tck.http.internal.proxy.Passage;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;

/** A client reads every legal spelling of a stream. */
public interface ClientParsingRules extends Contract {

    @Tag("wire")
    @Rule(
            id = "WIRE-50",
            text = "A client reads a stream whose chunks end inside a character.",
            cause = "each network chunk is decoded by itself",
            phase = Phase.RUNTIME)
    default void readsCharactersSplitAcrossChunks(ClientProbe client) {
        client.expectFollows(
                client.wire().finished(WireTexts.WIDE),
                passage -> passage.relayFrames(frame -> {
                    byte[] bytes = respelled(frame).text().getBytes(StandardCharsets.UTF_8);
                    int from = 0;
                    for (int at = 0; at < bytes.length; at++) {
                        if ((bytes[at] & 0xC0) == 0x80) {
                            client.fault("end a chunk inside a character of event " + frame.id());
                            writeAlone(passage, Arrays.copyOfRange(bytes, from, at));
                            from = at;
                        }
                    }
                    passage.write(Arrays.copyOfRange(bytes, from, bytes.length));
                }));
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-51",
            text = "A client ends a line only at CR or LF, and not at U+2028, U+2029 or U+0085.",
            cause = "a general-purpose way of splitting text into lines",
            phase = Phase.RUNTIME)
    default void keepsSeparatorsInsideALine(ClientProbe client) {
        client.expectFollows(
                client.wire().finished(WireTexts.SEPARATORS),
                passage -> passage.relayFrames(frame -> {
                    client.faultAtMost(1, "send the separators unescaped");
                    passage.write(respelled(frame));
                }));
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-52",
            text = "A client reads CRLF and CR line ends, comments, and data that spans several lines.",
            cause = "a parser that expects one spelling, with one data line for each event",
            phase = Phase.RUNTIME)
    default void readsEveryLegalSpelling(ClientProbe client) {
        Run run = client.wire().finished("Hello");
        for (String lineEnd : List.of("\r\n", "\r")) {
            client.expectFollows(
                    run,
                    passage -> passage.relayFrames(frame -> {
                        client.fault(
                                "send a frame with a comment, two data lines and line ends of " + Show.text(lineEnd));
                        var twoLines =
                                new Frame(frame.type(), frame.id(), frame.data().replaceFirst("\\{", "{\n"));
                        String text = (": keep-alive\n" + twoLines.text())
                                .replace("data: ", "data:")
                                .replace("\n", lineEnd);
                        int afterFirstDataLine = text.indexOf("{\r") + 2;
                        writeAlone(
                                passage, text.substring(0, afterFirstDataLine).getBytes(StandardCharsets.UTF_8));
                        passage.write(text.substring(afterFirstDataLine));
                    }));
        }
    }

    @Tag("wire")
    @Rule(
            id = "WIRE-53",
            text = "A client passes over an event of a type that it does not know, on a stream and in a page.",
            cause = "a parser that fails a whole page or stream for one unknown type",
            phase = Phase.RUNTIME)
    default void passesOverUnknownTypes(ClientProbe client) {
        Run run = client.wire().finished("Hello");
        UnaryOperator<String> renamed = json -> {
            client.faultAtMost(1, "rename message.delta to future.thing");
            return json.replace("\"message.delta\"", "\"future.thing\"");
        };
        List<RunEvent> due = run.stored().stream()
                .map(event -> RunEvent.parse(renamed.apply(event.toJson().toString())))
                .toList();

        client.expectFollows(run, due, passage -> {
            if (passage.request().isPage()) {
                passage.relayText(renamed);
            } else {
                passage.relayFrames(frame -> passage.write(renamed.apply(frame.text())));
            }
        });
    }

    /** With no escape but those that JSON demands, whatever the server prefers. */
    private static Frame respelled(Frame frame) {
        return frame.isSignal() ? frame : Frame.of(frame.event());
    }

    /** The pause keeps the client from reading this chunk together with the next. */
    private static void writeAlone(Passage passage, byte[] bytes) throws IOException, InterruptedException {
        passage.write(bytes);
        Thread.sleep(3);
    }
}
