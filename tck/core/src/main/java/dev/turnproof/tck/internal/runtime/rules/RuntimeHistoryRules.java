package dev.turnproof.tck.internal.runtime.rules;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;

import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.probe.Chat;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.script.StreamShape;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** A later turn sees exactly what earlier turns saved. */
public interface RuntimeHistoryRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-101",
            text = "Each turn shows the model every earlier prompt and reply of its session, in order.",
            cause = "a turn that is not saved, or history that is loaded in another order or from a stale copy",
            phase = Phase.RUNTIME)
    default void laterTurnSeesEarlierOnes(RuntimeProbe probe) {
        probe.newChat().talk("one", "two", "three");
    }

    @Tag("history")
    @Rule(
            id = "HIST-102",
            text = "Sessions of one scope have separate histories.",
            cause = "history that is filed by user or kept in one shared memory, and not by session",
            phase = Phase.RUNTIME)
    default void sessionsHaveSeparateHistories(RuntimeProbe probe) {
        probe.newChat().talk("one");
        probe.newChat().talk("two");
        probe.expectModelSaw("two", List.of("user: two"));
    }

    @Tag("history")
    @Rule(
            id = "HIST-103",
            text = "A prompt or reply that happens to be JSON stays the same text.",
            cause = "message text that is parsed when it looks like JSON, and written back in another form",
            phase = Phase.RUNTIME)
    default void textThatLooksLikeJsonStaysText(RuntimeProbe probe) {
        expectExactText(probe, "{ \"b\": 1.0, \"a\": [null] }", "[ 1e2,\"x\" ]");
    }

    @Tag("history")
    @Rule(
            id = "HIST-104",
            text = "A prompt or reply keeps its spaces, line ends and characters outside ASCII.",
            cause = "text that is trimmed, normalised or passed through a narrower character set",
            phase = Phase.RUNTIME)
    default void textKeepsEveryCharacter(RuntimeProbe probe) {
        String awkward = Stream.of(" a", "\r\n", "\t", "e\u0301", "\u4f60", "\ud83d\ude42", "\u2028", "z ")
                .filter(probe.limits()::admitsText)
                .collect(Collectors.joining());
        expectExactText(probe, awkward, awkward + "\n");
    }

    @Tag("history")
    @Rule(
            id = "HIST-105",
            text = "A deleted session has no history, and no later turn sees what it had.",
            cause = "a delete that leaves messages or a cached copy behind",
            phase = Phase.RUNTIME)
    default void deletedHistoryIsGone(RuntimeProbe probe) {
        Chat chat = probe.requireDelete().newChat().talk(Dialogue.mark(1));
        chat.delete();
        chat.look().send("again");
    }

    @Tag("history")
    @Rule(
            id = "HIST-106",
            text =
                    "In a long conversation the model sees the newest messages, in order and with none left out between them.",
            cause =
                    "messages that are ordered by an id compared as text or by times that tie, or a window taken from the wrong end",
            phase = Phase.RUNTIME)
    default void longHistoryStaysInOrder(RuntimeProbe probe) {
        probe.newChat()
                .talk(IntStream.rangeClosed(1, 6)
                        .mapToObj(n -> "turn " + (7 - n))
                        .toArray(String[]::new))
                .talk("last");
    }

    @Tag("history")
    @Rule(
            id = "HIST-107",
            text = "A stream whose lines end in CRLF, with keep-alives between its events, is read like any other.",
            cause = "a reader that splits at line feeds and leaves the carriage return",
            level = Level.SHOULD,
            phase = Phase.RUNTIME,
            since = 2)
    default void looseFramingIsRead(RuntimeProbe probe) {
        probe.model().setShape(StreamShape.LOOSE_FRAMING);
        probe.newChat().talk("one", "two");
    }

    private static void expectExactText(RuntimeProbe probe, String prompt, String answer) {
        probe.model().on(prompt, reply().text(answer));
        Chat chat = probe.newChat();
        chat.send(prompt).is(COMPLETED);
        chat.talk("next");
    }
}
