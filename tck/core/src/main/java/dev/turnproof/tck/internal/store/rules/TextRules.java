package dev.turnproof.tck.internal.store.rules;

import dev.turnproof.api.json.Json;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.probe.RoundTrips;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Any text comes back exactly. */
public interface TextRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-20",
            text = "Emoji and other characters beyond U+FFFF are kept.",
            cause = "a three-byte character set such as utf8mb3, or UCS-2",
            phase = Phase.EDGE)
    default void emojiAreKept(RoundTrips store) {
        store.checkTexts(Texts.EMOJI);
    }

    @Tag("history")
    @Rule(
            id = "HIST-21",
            text = "Text in any script is kept.",
            cause = "a latin1 column or connection, or the platform's default charset",
            phase = Phase.EDGE)
    default void scriptsAreKept(RoundTrips store) {
        store.checkTexts(Texts.SCRIPTS);
    }

    @Tag("history")
    @Rule(id = "HIST-22", text = "Text is not normalised.", cause = "NFC or NFKC on the way in", phase = Phase.EDGE)
    default void textIsNotNormalised(RoundTrips store) {
        store.checkTexts(Texts.UNNORMALISED);
    }

    @Tag("history")
    @Rule(
            id = "HIST-23",
            text = "U+0000 is kept.",
            cause = "a text or jsonb column in PostgreSQL, or a C string",
            phase = Phase.EDGE)
    default void nulIsKept(RoundTrips store) {
        store.checkTexts(Texts.NUL);
    }

    @Tag("history")
    @Rule(
            id = "HIST-24",
            text = "Half a surrogate pair is kept.",
            cause = "text is encoded as UTF-8 without escaping it first",
            phase = Phase.EDGE)
    default void unpairedSurrogatesAreKept(RoundTrips store) {
        store.checkTexts(Texts.UNPAIRED_SURROGATES);
    }

    @Tag("history")
    @Rule(
            id = "HIST-25",
            text = "An empty string stays an empty string.",
            cause = "a database that stores it as null, or a test for truthiness",
            phase = Phase.EDGE)
    default void emptyStringsAreKept(RoundTrips store) {
        store.checkTexts(Texts.EMPTY);
    }

    @Tag("history")
    @Rule(
            id = "HIST-26",
            text = "Spaces and tabs are kept.",
            cause = "trimming, or a padded CHAR column",
            phase = Phase.EDGE)
    default void spacesAreKept(RoundTrips store) {
        store.checkTexts(Texts.SPACES);
    }

    @Tag("history")
    @Rule(
            id = "HIST-27",
            text = "Line breaks of every kind are kept.",
            cause = "a line-based format, or a file opened in text mode",
            phase = Phase.EDGE)
    default void lineBreaksAreKept(RoundTrips store) {
        store.checkTexts(Texts.LINE_BREAKS);
    }

    @Tag("history")
    @Rule(
            id = "HIST-28",
            text = "Control and invisible characters are kept.",
            cause = "a sanitiser, XML, or a delimiter that was thought never to occur",
            phase = Phase.EDGE)
    default void invisibleCharactersAreKept(RoundTrips store) {
        store.checkTexts(Texts.INVISIBLE);
    }

    @Tag("history")
    @Rule(
            id = "HIST-29",
            text = "Quotes, backslashes, markup and placeholders stay text.",
            cause = "text is spliced into a query or template, or is unescaped once too often",
            phase = Phase.EDGE)
    default void escapesAreKept(RoundTrips store) {
        store.checkTexts(Texts.ESCAPES);
    }

    @Tag("history")
    @Rule(
            id = "HIST-30",
            text = "Text that looks like JSON, a number, a date, an id or a secret stays that text.",
            cause = "the store guesses types, or redacts what it saves",
            phase = Phase.EDGE)
    default void lookalikesStayText(RoundTrips store) {
        store.checkTexts(Texts.LOOKALIKES);
    }

    @Tag("history")
    @Rule(
            id = "HIST-42",
            text = "Long text of many-byte characters is kept, wherever a buffer or a chunk ends.",
            cause = "pieces of a stream or of a chunked value are decoded one by one",
            phase = Phase.EDGE)
    default void longWideTextIsKept(RoundTrips store) {
        Trial trial = store.probe().trial();

        store.checkValues(List.of(Json.of(Texts.wide(trial.effort().pick(30_000, 200_000, 600_000), trial.random()))));
    }

    @Tag("history")
    @Rule(
            id = "HIST-43",
            text = "Every character of the basic plane is kept.",
            cause = "a character set with gaps, or a character that the format reserves",
            phase = Phase.EDGE)
    default void everyCharacterIsKept(RoundTrips store) {
        store.checkValues(List.of(Json.of(Texts.everyCharacter())));
    }
}
