package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.api.message.Message;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.probe.SampleEntries;
import dev.turnproof.tck.internal.transcript.probe.TranscriptProbe;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Checks;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Key;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;

/** Writers that take turns, each from what it read earlier. */
public interface TranscriptConflictRules extends Contract {
    @Checks(Guarantee.NO_STALE_WRITES)
    @Tag("revision")
    @Rule(
            id = "REV-301",
            text = "When two turns each load a transcript and append, both messages are kept or the second is refused.",
            cause = "an append that stores the caller's whole copy")
    default void staleCopyErasesNothing(TranscriptProbe store) {
        store.require(Ability.HANDLES);
        Key key = store.start(1);
        store.send(TranscriptCall.of(Action.HOLD, key).with(1));
        store.send(TranscriptCall.of(Action.HOLD, key).with(2));
        store.send(TranscriptCall.of(Action.APPEND_HELD, key)
                .with(1)
                .with(store.samples().next(1)));
        store.send(TranscriptCall.of(Action.APPEND_HELD, key)
                .with(2)
                .with(store.samples().next(1)));
    }

    @Checks(Guarantee.NO_STALE_WRITES)
    @Tag("revision")
    @Rule(
            id = "REV-302",
            text = "An append from a copy that was loaded before a delete does not bring the transcript back.",
            cause = "an append that upserts the caller's whole copy")
    default void staleCopyUndoesNoDelete(TranscriptProbe store) {
        store.require(Ability.HANDLES);
        Key key = store.start(1);
        store.send(TranscriptCall.of(Action.HOLD, key).with(1));
        store.delete(key);
        store.send(TranscriptCall.of(Action.APPEND_HELD, key)
                .with(1)
                .with(store.samples().next(1)));
    }

    @Tag("revision")
    @Rule(
            id = "REV-303",
            text = "A turn can append through its copy again and again.",
            cause = "a check for stale copies whose token does not survive storage, or is not renewed")
    default void currentCopyIsAccepted(TranscriptProbe store) {
        store.require(Ability.HANDLES);
        Key key = store.start(1);
        store.send(TranscriptCall.of(Action.HOLD, key).with(1));
        store.send(TranscriptCall.of(Action.APPEND_HELD, key)
                .with(1)
                .with(store.samples().next(3)));
    }

    @Checks(Guarantee.SAFE_CREATE)
    @Tag("revision")
    @Rule(
            id = "REV-304",
            text = "Creating a transcript whose id is taken keeps its messages.",
            cause = "a create that overwrites")
    default void createDestroysNothing(TranscriptProbe store) {
        store.require(Ability.CREATE);
        store.create(store.start(1));
    }

    @Checks(Guarantee.EXPLICIT_CREATE)
    @Tag("revision")
    @Rule(
            id = "REV-305",
            text = "A write to a transcript that was never created is refused.",
            cause = "no check that the transcript exists")
    default void writeNeedsCreate(TranscriptProbe store) {
        store.require(Ability.CREATE);
        store.inEveryWay((fresh, way) -> fresh.send(TranscriptCall.of(way, fresh.newKey())
                .with(fresh.samples().next(1))
                .with(Demand.UNCREATED)));
    }

    @Tag("revision")
    @Rule(
            id = "REV-306",
            text = "A conditional save at any version but the current one is refused and changes nothing.",
            cause = "a version that is not compared, compared with less-than, or taken for \"any\" when it is zero")
    default void otherVersionsAreRefused(TranscriptProbe store) {
        store.require(Ability.VERSIONS);
        Key key = store.start(1);
        long current = store.send(Action.VERSION, key).value().asLong();
        LongStream.of(current - 1, current + 1, 0)
                .filter(version -> version != current)
                .forEach(version -> {
                    store.send(TranscriptCall.of(Action.SAVE_IF, key)
                            .with(store.samples().next(1))
                            .with(version)
                            .refusable());
                    store.load(key);
                });
    }

    @Tag("revision")
    @Rule(
            id = "REV-307",
            text = "A compaction that began before another write is refused, and that write survives.",
            cause = "a write that does not move the version")
    default void everyWriteMovesTheVersion(TranscriptProbe store) {
        store.require(Ability.VERSIONS);
        store.inEveryWay((fresh, way) -> {
            Key key = fresh.start(1);
            long before = fresh.send(Action.VERSION, key).value().asLong();
            fresh.write(way, key, fresh.samples().next(1), Demand.USUAL);
            fresh.send(TranscriptCall.of(Action.SAVE_IF, key)
                    .with(fresh.samples().next(1))
                    .with(before)
                    .refusable());
        });
    }

    @Tag("revision")
    @Rule(
            id = "REV-308",
            text = "A version from before a delete does not match the transcript that later has that id.",
            cause = "a version that restarts after a delete",
            level = Level.SHOULD)
    default void versionsAreNotReused(TranscriptProbe store) {
        store.require(Ability.VERSIONS);
        Key key = store.start(1);
        long before = store.send(Action.VERSION, key).value().asLong();
        store.delete(key);
        store.write(store.ways().get(0), key, store.samples().next(1), Demand.USUAL);
        store.send(TranscriptCall.of(Action.SAVE_IF, key)
                .with(store.samples().next(1))
                .with(before)
                .refusable());
    }

    @Tag("revision")
    @Rule(
            id = "REV-309",
            text = "Compaction archives what it removes, in order, and a delete removes the archive too.",
            cause = "replaced rows that are deleted, or an archive that is stored under another key")
    default void compactionArchives(TranscriptProbe store) {
        store.require(Ability.VERSIONS, Ability.ARCHIVE);
        List<Entry> m = store.samples().next(4);
        Key key = store.start(m);
        store.write(Action.SAVE_IF, key, m.subList(1, 4), Demand.USUAL);
        store.write(
                Action.SAVE_IF,
                key,
                SampleEntries.join(store.samples().entries(Message.user("summary")), m.subList(2, 4)),
                Demand.USUAL);
        store.load(key);
        store.send(Action.ARCHIVED, key);
        store.delete(key);
        store.create(key);
        store.send(Action.ARCHIVED, key);
    }
}
