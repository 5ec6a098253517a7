package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.api.message.Message;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.probe.MessageTrips;
import dev.turnproof.tck.internal.transcript.probe.SimilarSaves;
import dev.turnproof.tck.internal.transcript.probe.TranscriptLives;
import dev.turnproof.tck.internal.transcript.probe.TranscriptProbe;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Checks;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Key;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** What saving, appending and deleting do. */
public interface TranscriptWriteRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-301",
            text = "Written messages come back, in order.",
            cause = "a column that is not read back, or a query that sorts newest first")
    default void messagesComeBack(MessageTrips store) {
        store.keeps(
                Message.user("Will it rain?"),
                Message.assistant("Yes."),
                Message.user("When?"),
                Message.assistant("Soon."));
    }

    @Tag("history")
    @Rule(
            id = "HIST-302",
            text = "A transcript that was never written has no messages.",
            cause = "null or an exception for an unknown id, or a query that ignores the id")
    default void unknownTranscriptIsEmpty(TranscriptProbe store) {
        store.start(2);
        store.load(store.newKey());
    }

    @Tag("history")
    @Rule(
            id = "HIST-303",
            text = "A save replaces the whole transcript: longer, shorter, edited or empty.",
            cause = "a save that appends, or that writes only the messages past the stored count")
    default void saveReplaces(TranscriptProbe store) {
        store.require(Ability.SAVE);
        List<Entry> m = store.samples().next(5);
        Key key = store.start(m.subList(0, 2));
        for (List<Entry> next : List.of(
                m.subList(0, 4),
                m.subList(2, 4),
                List.of(m.get(4), m.get(3)),
                List.of(m.get(3), m.get(4)),
                List.<Entry>of())) {
            store.write(Action.SAVE, key, next, Demand.USUAL);
            store.load(key);
        }
    }

    @Tag("history")
    @Rule(
            id = "HIST-304",
            text = "An append adds to the end and leaves the earlier messages alone.",
            cause = "an append that replaces, or a position that restarts with each call")
    default void appendAddsToTheEnd(TranscriptProbe store) {
        store.require(Ability.APPEND);
        Key key = store.start(2);
        for (int count : List.of(1, 3, 1)) {
            store.write(Action.APPEND, key, store.samples().next(count), Demand.USUAL);
            store.load(key);
        }
    }

    @Tag("history")
    @Rule(
            id = "HIST-305",
            text = "Equal messages are all kept.",
            cause = "messages kept in a set, or keyed by their content")
    default void equalMessagesAreKept(MessageTrips store) {
        store.keeps(Message.user("yes"), Message.assistant("ok"), Message.user("yes"), Message.user("yes"));
    }

    @Tag("history")
    @Rule(
            id = "HIST-306",
            text = "A deleted transcript is gone, and its id starts empty when it is used again.",
            cause =
                    "messages that are left to a cascade which the database does not enforce, or a cache that outlives the delete")
    default void deleteRemovesEverything(TranscriptProbe store) {
        Key key = store.start(2);
        store.load(key);
        store.delete(key);
        store.load(key);
        store.extend(key, 1);
    }

    @Tag("history")
    @Rule(
            id = "HIST-307",
            text = "Deleting a transcript that does not exist does no harm.",
            cause = "a delete that expects a row, or that ignores the id")
    default void deletingNothingIsHarmless(TranscriptProbe store) {
        store.start(1);
        store.delete(store.newKey());
    }

    @Checks(Guarantee.COPIES)
    @Tag("history")
    @Rule(
            id = "HIST-308",
            text = "Changing what a load returned does not change the store.",
            cause = "a load that hands out the store's own collection")
    default void resultIsACopy(TranscriptProbe store) {
        store.requireSameProcess();
        store.send(Action.LOAD_AND_SPOIL, store.start(2));
    }

    @Checks(Guarantee.COPIES)
    @Tag("history")
    @Rule(
            id = "HIST-309",
            text = "Changing a list after saving it does not change the store.",
            cause = "a save that keeps the caller's own list")
    default void argumentIsCopied(TranscriptProbe store) {
        store.require(Ability.SAVE);
        store.requireSameProcess();
        store.write(Action.SAVE_AND_SPOIL, store.newKey(), store.samples().next(2), Demand.USUAL);
    }

    @Tag("history")
    @Rule(
            id = "HIST-310",
            text = "An append that is sent again with the same message id leaves one copy, without an error.",
            cause = "no unique key on the message id, or a duplicate-key error that reaches the caller",
            level = Level.SHOULD)
    default void retryIsHarmless(TranscriptProbe store) {
        store.require(Ability.APPEND, Ability.MESSAGE_IDS);
        List<Entry> held = store.samples().next(1);
        store.write(Action.APPEND, store.start(held), held, Demand.ONCE);
    }

    @Tag("history")
    @Rule(
            id = "HIST-311",
            text = "Any sequence of calls gives what a list of messages for each key would.",
            cause = "state that one call leaves behind for a later one",
            phase = Phase.PROPERTY)
    default void sequencesAgreeWithTheModel(TranscriptLives lives) {
        lives.followSequences();
    }

    @Tag("history")
    @Rule(
            id = "HIST-312",
            since = 2,
            text =
                    "A transcript comes back after each write, whatever the kind, size and number of its messages, and whatever happens in between.",
            cause = "a path for large, long or cached transcripts that differs from the usual one",
            phase = Phase.VOLUME)
    default void livesAreKept(TranscriptLives lives) {
        lives.cross();
    }

    @Tag("history")
    @Rule(
            id = "HIST-313",
            since = 2,
            phase = Phase.PROPERTY,
            text = "A save takes effect however much it resembles an earlier one.",
            cause =
                    "a save that is skipped or shortened by comparing counts, ends, texts or hashes, or with what this instance last wrote")
    default void savesMayResemble(SimilarSaves saves) {
        saves.follow();
    }

    @Tag("history")
    @Rule(
            id = "HIST-314",
            since = 2,
            phase = Phase.VOLUME,
            text = "A transcript stays, and is listed, however many others are written after it.",
            cause =
                    "a cache with a bound in place of a store, a file that transcripts come to share, or a page that is taken for all")
    default void manyTranscriptsAreKept(TranscriptProbe store) {
        Effort effort = store.trial().effort();
        var rounds = new Rounds(
                effort.pick(30, 130, 1_100),
                effort.pick(130, 1_100, 11_000),
                Duration.ofMillis(effort.pick(50, 15_000, 60_000)));
        while (rounds.next()) {
            store.start(1);
        }
        if (store.has(Ability.LIST)) {
            store.send(Action.LIST, store.newKey());
        }
        store.trial().tried(Show.count(rounds.count(), "transcript"));
    }
}
