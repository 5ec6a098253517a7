package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.explorer.ingredient.NearIds;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.probe.NearKeys;
import dev.turnproof.tck.internal.transcript.probe.TranscriptProbe;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Checks;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Key;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** Transcripts with different ids keep to themselves. A store may refuse an awkward id, but not confuse it. */
public interface TranscriptKeyRules extends Contract {
    @Tag("scope")
    @Rule(
            id = "SCOPE-301",
            text = "Writing or deleting one transcript leaves the others alone.",
            cause = "a statement that lacks the id")
    default void transcriptsAreApart(TranscriptProbe store) {
        Key key = store.start(2);
        Key other = store.start(2);
        store.extend(other, 1);
        store.load(other);
        store.load(key);
        store.delete(other);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-302",
            text = "Ids that differ only in letter case name different transcripts.",
            cause = "a case-insensitive collation or file system",
            phase = Phase.EDGE)
    default void idsKeepTheirCase(NearKeys store) {
        store.idsAreApart(NearIds.CASE);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-303",
            text = "Ids that differ only in spaces name different transcripts.",
            cause = "a collation that pads with spaces, or a call to trim",
            phase = Phase.EDGE)
    default void idsKeepTheirSpaces(NearKeys store) {
        store.idsAreApart(NearIds.SPACES);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-304",
            text = "Ids that differ only in accents, emoji or invisible characters name different transcripts.",
            cause = "a collation that takes them for equal, or a narrow character set",
            phase = Phase.EDGE)
    default void idsKeepEveryCharacter(NearKeys store) {
        store.idsAreApart(NearIds.ACCENTS, NearIds.SYMBOLS, NearIds.INVISIBLE);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-305",
            text = "An id is not a prefix or a pattern.",
            cause = "an id that goes into LIKE, a glob, a prefix scan or the text of a query",
            phase = Phase.EDGE)
    default void idsAreNotPatterns(NearKeys store) {
        store.idsAreApart(NearIds.PREFIXES, NearIds.PATTERNS, NearIds.QUOTES);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-306",
            text = "An id is not a path.",
            cause = "an id that becomes a file name as it is, or is cleaned in a way that makes two the same",
            phase = Phase.EDGE)
    default void idsAreNotPaths(NearKeys store) {
        store.idsAreApart(NearIds.PATHS, NearIds.ENCODINGS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-307",
            text = "An id is not a number, a keyword, a hash or one of the store's own names.",
            cause = "an id that is parsed or hashed, or that shares a namespace with the store's bookkeeping",
            phase = Phase.EDGE)
    default void idsAreNotInterpreted(NearKeys store) {
        store.idsAreApart(NearIds.NUMBERS, NearIds.KEYWORDS, NearIds.HASHES, NearIds.BOOKKEEPING);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-308",
            text = "Long ids that differ in one character name different transcripts.",
            cause = "an id that is cut to the width of a column",
            phase = Phase.EDGE)
    default void longIdsAreNotCut(NearKeys store) {
        store.longIdsAreApart();
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-309",
            text = "An id longer than a UUID, such as a user's and a chat's joined, is accepted.",
            cause = "a column of 36 characters",
            level = Level.SHOULD,
            phase = Phase.EDGE)
    default void longIdsAreAccepted(TranscriptProbe store) {
        DeclaredLimits limits = store.trial().claims().limits();
        List<String> ids = Stream.of(37, 73, 128)
                .map(length -> (store.trial().subject().uniqueName() + "x".repeat(length)).substring(0, length))
                .filter(limits::admitsId)
                .toList();
        if (ids.isEmpty()) {
            throw Undecided.notApplicable("it is outside the declared limits");
        }
        ids.forEach(id -> store.extend(store.newKey().withId(id), 1));
    }

    @Checks(Guarantee.LOCAL_MESSAGE_IDS)
    @Tag("scope")
    @Rule(
            id = "SCOPE-310",
            text = "Two transcripts may each have a message with the same id.",
            cause = "a message id that is the whole primary key",
            phase = Phase.EDGE)
    default void messageIdsAreLocal(TranscriptProbe store) {
        store.require(Ability.MESSAGE_IDS);
        store.start(List.of(store.samples().next(1).get(0).withId("same")));
        store.start(List.of(store.samples().next(1).get(0).withId("same")));
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-311",
            since = 2,
            phase = Phase.EDGE,
            text = "Ids that are numbers or UUIDs name different transcripts if they differ, or are refused.",
            cause = "a key that is the id's hash code or identity, or a number that is narrowed")
    default void objectIdsAreApart(NearKeys store) {
        store.objectIdsAreApart();
    }
}
