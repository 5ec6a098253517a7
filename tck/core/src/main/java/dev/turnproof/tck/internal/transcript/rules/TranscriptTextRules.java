package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.api.message.Message;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.probe.MessageTrips;
import dev.turnproof.tck.internal.transcript.probe.TranscriptProbe;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Checks;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Key;
import org.junit.jupiter.api.Tag;

/** Awkward text, in messages, tool arguments, tool results and metadata. */
public interface TranscriptTextRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-350",
            text = "Empty text comes back empty.",
            cause = "an empty message that is skipped, or stored as NULL",
            phase = Phase.EDGE)
    default void emptyText(MessageTrips store) {
        store.keepsTexts(Texts.EMPTY.examples());
    }

    @Tag("history")
    @Rule(
            id = "HIST-351",
            text = "Spaces at either end of a text are kept.",
            cause = "a call to trim, or a CHAR column",
            phase = Phase.EDGE)
    default void spaces(MessageTrips store) {
        store.keepsTexts(Texts.SPACES.examples());
    }

    @Tag("history")
    @Rule(
            id = "HIST-352",
            text = "Every kind of line break is kept.",
            cause = "a format of one message a line, or line ends that are normalised",
            phase = Phase.EDGE)
    default void lineBreaks(MessageTrips store) {
        store.keepsTexts(Texts.LINE_BREAKS.examples());
    }

    @Tag("history")
    @Rule(
            id = "HIST-353",
            text = "Text in any script is kept.",
            cause = "a one-byte character set in the table, the connection or the JVM",
            phase = Phase.EDGE)
    default void scripts(MessageTrips store) {
        store.keepsTexts(Texts.SCRIPTS.examples());
    }

    @Tag("history")
    @Rule(id = "HIST-354", text = "Emoji are kept.", cause = "MySQL's three-byte utf8", phase = Phase.EDGE)
    default void emoji(MessageTrips store) {
        store.keepsTexts(Texts.EMOJI.examples());
    }

    @Tag("history")
    @Rule(
            id = "HIST-355",
            text = "Text is not normalised.",
            cause = "Unicode normalisation on the way in or out",
            phase = Phase.EDGE)
    default void unnormalisedText(MessageTrips store) {
        store.keepsTexts(Texts.UNNORMALISED.examples());
    }

    @Tag("history")
    @Rule(
            id = "HIST-356",
            text = "Invisible and control characters are kept.",
            cause = "a filter on the text, or one of them used as a separator",
            phase = Phase.EDGE)
    default void invisibleCharacters(MessageTrips store) {
        store.keepsTexts(Texts.INVISIBLE.examples());
    }

    @Tag("history")
    @Rule(
            id = "HIST-357",
            text = "Quotes, backslashes and placeholders are kept.",
            cause = "text that is pasted into SQL, JSON or a template, or escaped twice",
            phase = Phase.EDGE)
    default void escapes(MessageTrips store) {
        store.keepsTexts(Texts.ESCAPES.examples());
    }

    @Tag("history")
    @Rule(
            id = "HIST-358",
            text = "Text that looks like JSON, a number or a date stays text.",
            cause = "a reader that guesses the type",
            phase = Phase.EDGE)
    default void lookalikes(MessageTrips store) {
        store.keepsTexts(Texts.LOOKALIKES.examples());
    }

    @Tag("history")
    @Rule(
            id = "HIST-359",
            text = "Text with U+0000 is kept exactly, or refused with nothing changed.",
            cause = "a character that is stripped, or a replace that deletes first and is no transaction",
            phase = Phase.EDGE)
    default void nulIsExactOrRefused(MessageTrips store) {
        store.keepsOrRefuses(Texts.NUL.examples());
    }

    @Tag("history")
    @Rule(
            id = "HIST-360",
            text = "Text with U+0000, as a tool may return it, is accepted.",
            cause = "a PostgreSQL text or jsonb column",
            level = Level.SHOULD,
            phase = Phase.EDGE)
    default void nulIsAccepted(MessageTrips store) {
        store.accepts(Texts.NUL.examples());
    }

    @Tag("history")
    @Rule(
            id = "HIST-361",
            text = "Half a surrogate pair is kept exactly, or refused with nothing changed.",
            cause = "an encoder that puts a question mark in its place",
            level = Level.SHOULD,
            phase = Phase.EDGE)
    default void surrogateIsExactOrRefused(MessageTrips store) {
        store.keepsOrRefuses(Texts.UNPAIRED_SURROGATES.examples());
    }

    @Tag("history")
    @Rule(
            id = "HIST-362",
            text = "Half a surrogate pair does not keep later messages from being stored.",
            cause = "an encoding error that is only logged",
            phase = Phase.EDGE)
    default void surrogateDoesNotWedge(TranscriptProbe store) {
        Key key = store.newKey();
        store.write(store.ways().get(0), key, store.samples().entries(Message.user("\ud83d")), Demand.REFUSABLE);
        store.extend(key, 1);
        store.send(TranscriptCall.of(Action.LOAD, key).with(Demand.ROUGH));
        store.delete(key);
    }

    @Tag("history")
    @Rule(
            id = "HIST-363",
            text = "A large message is kept whole, or refused with nothing changed.",
            cause = "a TEXT or BLOB column that cuts at 65,535 bytes",
            phase = Phase.EDGE)
    default void largeIsWholeOrRefused(MessageTrips store) {
        store.keepsOrRefuses(store.largeTexts());
    }

    @Checks(Guarantee.LARGE_MESSAGES)
    @Tag("history")
    @Rule(
            id = "HIST-364",
            text = "A large message, such as a fetched page, is accepted.",
            cause = "a TEXT column in MySQL, or DataOutput.writeUTF, which both end at 65,535 bytes",
            phase = Phase.EDGE)
    default void largeIsAccepted(MessageTrips store) {
        store.accepts(store.largeTexts());
    }

    @Tag("history")
    @Rule(
            id = "HIST-365",
            text = "Any text comes back exactly.",
            cause = "an escape or an encoding that does not round-trip",
            phase = Phase.PROPERTY)
    default void anyText(MessageTrips store) {
        store.keepsAnyText();
    }
}
