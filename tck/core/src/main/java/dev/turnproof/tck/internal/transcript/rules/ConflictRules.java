package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.api.message.Message;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.call.Call;
import dev.turnproof.tck.internal.transcript.probe.Samples;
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
public interface ConflictRules extends Contract {
    @Checks(Guarantee.NO_STALE_WRITES)
    @Tag("revision")
    @Rule(
            id = "REV-301",
            text = "When two turns each load a transcript and append, both messages are kept or the second is refused.",
            cause = "an append that stores the caller's whole copy")
    default void staleCopyErasesNothing(TranscriptProbe store) {
        store.require(Ability.HANDLES);
        List<Entry> held = store.samples().next(1);
        Key key = store.start(held);
        Call one = Call.of(Action.APPEND_HELD, key)
                .with(store.hold(key))
                .with(store.samples().next(1));
        Call other = Call.of(Action.APPEND_HELD, key)
                .with(store.hold(key))
                .with(store.samples().next(1));

        store.call(one);
        boolean accepted = store.attempt(other).isAccepted();

        store.expect(key, Samples.join(Samples.join(held, one.entries()), accepted ? other.entries() : List.of()));
    }

    @Checks(Guarantee.NO_STALE_WRITES)
    @Tag("revision")
    @Rule(
            id = "REV-302",
            text = "An append from a copy that was loaded before a delete does not bring the transcript back.",
            cause = "an append that upserts the caller's whole copy")
    default void staleCopyUndoesNoDelete(TranscriptProbe store) {
        store.require(Ability.HANDLES);
        Key key = store.start(store.samples().next(1));
        long copy = store.hold(key);
        store.delete(key);

        store.attempt(
                Call.of(Action.APPEND_HELD, key).with(copy).with(store.samples().next(1)));

        store.expect(key, List.of());
    }

    @Tag("revision")
    @Rule(
            id = "REV-303",
            text = "A turn can append through its copy again and again.",
            cause = "a check for stale copies whose token does not survive storage, or is not renewed")
    default void currentCopyIsAccepted(TranscriptProbe store) {
        store.require(Ability.HANDLES);
        List<Entry> held = store.samples().next(1);
        Key key = store.start(held);
        List<Entry> more = store.samples().next(3);

        store.call(Call.of(Action.APPEND_HELD, key).with(store.hold(key)).with(more));

        store.expect(key, Samples.join(held, more));
    }

    @Checks(Guarantee.SAFE_CREATE)
    @Tag("revision")
    @Rule(
            id = "REV-304",
            text = "Creating a transcript whose id is taken keeps its messages.",
            cause = "a create that overwrites")
    default void createDestroysNothing(TranscriptProbe store) {
        store.require(Ability.CREATE);
        List<Entry> held = store.samples().next(1);
        Key key = store.start(held);

        store.attempt(Call.of(Action.CREATE, key));

        store.expect(key, held);
    }

    @Checks(Guarantee.EXPLICIT_CREATE)
    @Tag("revision")
    @Rule(
            id = "REV-305",
            text = "A write to a transcript that was never created is refused.",
            cause = "no check that the transcript exists")
    default void writeNeedsCreate(TranscriptProbe store) {
        store.require(Ability.CREATE);
        for (Action way : store.writes()) {
            store.newCase();
            Key key = store.newKey();
            store.expectRefused(Call.of(way, key).with(store.samples().next(1)));
            store.expect(key, List.of());
        }
    }

    @Tag("revision")
    @Rule(
            id = "REV-306",
            text = "A conditional save at any version but the current one is refused and changes nothing.",
            cause = "a version that is not compared, compared with less-than, or taken for \"any\" when it is zero")
    default void otherVersionsAreRefused(TranscriptProbe store) {
        store.require(Ability.VERSIONS);
        List<Entry> held = store.samples().next(1);
        Key key = store.start(held);
        long current = store.version(key);

        LongStream.of(current - 1, current + 1, 0)
                .filter(version -> version != current)
                .forEach(version -> {
                    store.expectRefused(Call.of(Action.SAVE_IF, key)
                            .with(store.samples().next(1))
                            .with(version));
                    store.expect(key, held);
                });
    }

    @Tag("revision")
    @Rule(
            id = "REV-307",
            text = "A compaction that began before another write is refused, and that write survives.",
            cause = "a write that does not move the version")
    default void everyWriteMovesTheVersion(TranscriptProbe store) {
        store.require(Ability.VERSIONS);
        for (Action way : store.writes()) {
            store.newCase();
            Key key = store.start(store.samples().next(1));
            Call compaction = store.write(Action.SAVE_IF, key, store.samples().next(1));
            store.call(store.write(way, key, store.samples().next(1)));
            List<Entry> held = store.load(key);

            store.expectRefused(compaction);
            store.expect(key, held);
        }
    }

    @Tag("revision")
    @Rule(
            id = "REV-308",
            text = "A version from before a delete does not match the transcript that later has that id.",
            cause = "a version that restarts after a delete",
            level = Level.SHOULD)
    default void versionsAreNotReused(TranscriptProbe store) {
        store.require(Ability.VERSIONS);
        List<Entry> old = store.samples().next(1);
        Key key = store.start(old);
        Call compaction = store.write(Action.SAVE_IF, key, old);
        store.delete(key);
        store.start(key, store.samples().next(1));

        store.expectRefused(compaction);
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
        List<Entry> compacted = Samples.join(store.samples().entries(Message.user("summary")), m.subList(2, 4));

        store.call(store.write(Action.SAVE_IF, key, m.subList(1, 4)));
        store.call(store.write(Action.SAVE_IF, key, compacted));

        store.expect(key, compacted);
        store.expect(Call.of(Action.ARCHIVED, key), m.subList(0, 2));
        store.delete(key);
        store.create(key);
        store.expect(Call.of(Action.ARCHIVED, key), List.of());
    }
}
