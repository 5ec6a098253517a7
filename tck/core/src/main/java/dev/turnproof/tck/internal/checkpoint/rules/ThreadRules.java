package dev.turnproof.tck.internal.checkpoint.rules;

import dev.turnproof.tck.internal.checkpoint.plans.SaverProbe;
import dev.turnproof.tck.internal.checkpoint.plans.ThreadCalls;
import dev.turnproof.tck.internal.checkpoint.plans.ThreadLives;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import org.junit.jupiter.api.Tag;

/** One thread, one call at a time. */
public interface ThreadRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-601",
            since = 2,
            text = "A checkpoint comes back with its id, its node, its next node and its state.",
            cause = "a field that is not stored")
    default void checkpointComesBackWhole(SaverProbe saver) {
        ThreadCalls thread = saver.thread();
        saver.play(thread.put(), thread.latest());
    }

    @Tag("history")
    @Rule(
            id = "HIST-602",
            since = 2,
            text = "A thread or a checkpoint that does not exist reads as nothing.",
            cause = "an unknown id falls back to the latest checkpoint, or no row is taken for an error")
    default void whatIsAbsentReadsAsNothing(SaverProbe saver) {
        ThreadCalls thread = saver.thread();
        saver.play(thread.latest(), thread.list(), thread.put(), thread.get(thread.id(2)));
    }

    @Tag("history")
    @Rule(
            id = "HIST-603",
            since = 2,
            text = "The latest checkpoint is the one put last, and a list is newest first.",
            cause = "an order by id, or by a time that ties")
    default void newestComesFirst(SaverProbe saver) {
        ThreadCalls thread = saver.thread();
        saver.play(thread.puts(12));
        saver.play(thread.latest(), thread.list());
    }

    @Tag("history")
    @Rule(
            id = "HIST-604",
            since = 2,
            text = "Each earlier checkpoint can be read by its id.",
            cause = "a read that ignores the id, or only the latest is kept")
    default void earlierCheckpointsCanBeRead(SaverProbe saver) {
        ThreadCalls thread = saver.thread();
        saver.play(thread.puts(3));
        saver.play(thread.get(thread.id(1)), thread.get(thread.id(2)), thread.get(thread.id(3)));
    }

    @Tag("history")
    @Rule(
            id = "HIST-605",
            since = 2,
            text = "The answer to a put leads back to its thread and its checkpoint.",
            cause = "the answer holds the saver's own key, or the id of the checkpoint before")
    default void putSaysWhereToGoOn(SaverProbe saver) {
        ThreadCalls thread = saver.thread();
        saver.play(thread.puts(2));
    }

    @Tag("history")
    @Rule(
            id = "HIST-606",
            since = 2,
            text = "Replacing the latest checkpoint removes it, and the new one is the latest.",
            cause = "an update by the new id, or one that writes only the state")
    default void latestCanBeReplaced(SaverProbe saver) {
        ThreadCalls thread = saver.thread();
        saver.play(thread.put(), thread.put(), thread.replaceLatest(), thread.latest(), thread.list());
        saver.play(thread.replaceLatest(), thread.put());
        // An edit may also keep the id.
        saver.play(thread.replaceLatest().changing(edit -> edit.withId(thread.id(5))));
        saver.readBackTwice();
    }

    @Tag("history")
    @Rule(
            id = "HIST-607",
            since = 2,
            level = Level.SHOULD,
            text = "An earlier checkpoint that is replaced keeps its place.",
            cause = "a delete and an insert, with an order by the time of the insert")
    default void replacedCheckpointKeepsItsPlace(SaverProbe saver) {
        ThreadCalls thread = saver.thread();
        saver.play(thread.put(), thread.put(), thread.replace(thread.id(1)));
        saver.readBackTwice();
    }

    @Tag("history")
    @Rule(
            id = "HIST-608",
            since = 2,
            text = "A replace of a checkpoint that is not there is refused, or adds the new one.",
            cause = "the count of updated rows is not looked at")
    default void replaceOfNothingIsNotDropped(SaverProbe saver) {
        ThreadCalls thread = saver.thread();
        saver.play(thread.put(), thread.replace(thread.id(9)), thread.list());
    }

    @Tag("history")
    @Rule(
            id = "HIST-609",
            since = 2,
            text = "A release returns the checkpoints of a thread and empties it, and the thread can start again.",
            cause = "a release that leaves rows or a cache behind, or a mark that is never taken off")
    default void releaseEmptiesTheThread(SaverProbe saver) {
        ThreadCalls thread = saver.thread();
        saver.play(thread.put(), thread.put(), thread.release(), thread.latest(), thread.list());
        saver.play(thread.put(), thread.list(), thread.release(), thread.put());
        saver.readBackTwice();
    }

    @Tag("history")
    @Rule(
            id = "HIST-610",
            since = 2,
            level = Level.SHOULD,
            text = "A release of an empty thread returns nothing, and is no error.",
            cause = "a missing row or file is taken for an error")
    default void emptyThreadCanBeReleased(SaverProbe saver) {
        ThreadCalls thread = saver.thread();
        saver.play(thread.release(), thread.put(), thread.release(), thread.release());
    }

    @Tag("history")
    @Rule(
            id = "HIST-611",
            since = 2,
            phase = Phase.VOLUME,
            text = "A long thread keeps all its checkpoints in order.",
            cause = "only the first page is read, or positions are sorted as text")
    default void longThreadIsKept(SaverProbe saver) {
        ThreadCalls thread = saver.thread();
        saver.play(thread.puts(saver.trial().effort().pick(110, 260, 1_010)));
        saver.readBackTwice();
    }

    @Tag("history")
    @Rule(
            id = "HIST-612",
            since = 2,
            phase = Phase.PROPERTY,
            text = "Any sequence of calls on a few threads behaves as lists of checkpoints would.",
            cause = "a cache that one kind of write does not bring up to date")
    default void anySequenceIsKept(ThreadLives lives) {
        lives.generate();
    }

    @Tag("history")
    @Rule(
            id = "HIST-613",
            since = 2,
            phase = Phase.VOLUME,
            text =
                    "A thread is kept through every kind of write, for each pair of a size, a count, a text, ids, a neighbour and an interlude.",
            cause = "a second path for large, long or reloaded threads that does not do all that the first does")
    default void threadsUnderEveryPair(ThreadLives lives) {
        lives.cross();
    }
}
