package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.api.message.Message;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.call.Call;
import dev.turnproof.tck.internal.transcript.call.Reply;
import dev.turnproof.tck.internal.transcript.probe.Caller;
import dev.turnproof.tck.internal.transcript.probe.Kills;
import dev.turnproof.tck.internal.transcript.probe.Samples;
import dev.turnproof.tck.internal.transcript.probe.TranscriptProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Checks;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Key;
import java.util.LinkedHashMap;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Other instances, restarts and kills. */
public interface DurabilityRules extends Contract {
    @Tag("durability")
    @Rule(
            id = "DUR-301",
            text = "Each instance sees what another has written and deleted.",
            cause = "a cache in each instance, or a write that is acknowledged before it is made")
    default void instancesShare(TranscriptProbe store) {
        store.trial().require(Capability.SHARED);
        store.sharesWith(Via.SECOND);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-302",
            text = "Each process sees what another has written and deleted.",
            cause = "a cache in a static field, or a write that is acknowledged before it is made",
            phase = Phase.RESTART)
    default void processesShare(TranscriptProbe store) {
        store.trial().require(Capability.MULTI_PROCESS);
        store.sharesWith(Via.CHILD);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-303",
            text = "Transcripts are the same after a restart, and can be continued.",
            cause = "data that lives only in a cache, or a position counter that restarts",
            phase = Phase.RESTART)
    default void restartChangesNothing(TranscriptProbe store) {
        store.trial().require(Capability.DURABLE);
        var held = new LinkedHashMap<Key, List<Entry>>();
        for (List<Message> messages : store.samples().everyKind(store.traits())) {
            Key key = store.newKey();
            // What the store refuses or drops at once is for other rules.
            if (store.tryStart(key, store.samples().entries(messages))) {
                held.put(key, store.load(key));
            }
        }

        store.restart();

        held.forEach((key, entries) -> {
            store.expect(key, entries);
            store.expect(key, store.extend(key, entries, store.samples().next(1)));
        });
    }

    @Tag("durability")
    @Rule(
            id = "DUR-304",
            text = "A deleted transcript stays deleted after a restart.",
            cause = "a delete that reaches only the cache",
            phase = Phase.RESTART)
    default void deleteSurvivesRestart(TranscriptProbe store) {
        store.trial().require(Capability.DURABLE);
        Key key = store.start(store.samples().next(1));
        store.delete(key);

        store.restart();

        store.expect(key, List.of());
    }

    @Tag("durability")
    @Rule(
            id = "DUR-305",
            text = "A process in another time zone reads and writes the same times.",
            cause = "a TIMESTAMP column without a zone, written and read in the JVM's own",
            phase = Phase.RESTART)
    default void timesDoNotDependOnTheZone(TranscriptProbe store) {
        store.require(Ability.TIMES);
        store.trial().require(Capability.KILLABLE);
        Key key = store.start(store.samples().next(1));
        List<Entry> here = store.load(key);
        store.note(Via.CHILD + " is a process in another time zone");

        Caller child = store.via(Via.CHILD);
        store.compare("times", Entry::time, here, child.load(key));

        Key theirs = store.newKey();
        List<Entry> written = store.samples().next(1);
        child.start(theirs, written);
        store.compare("times", Entry::time, written, child.load(theirs));
    }

    @Tag("durability")
    @Rule(
            id = "DUR-306",
            text = "Acknowledged writes and deletes survive a kill.",
            cause = "a buffer that is flushed later, or only on close",
            phase = Phase.KILL)
    default void acknowledgedSurvivesKill(Kills kills) {
        TranscriptProbe store = kills.probe();
        Caller child = store.via(Via.CHILD);
        Key deleted = store.start(store.samples().next(1));
        Key written = store.newKey();
        List<Entry> first = store.samples().next(1);
        child.start(written, first);
        child.delete(deleted);
        List<Entry> held = child.extend(written, first, store.samples().next(1));

        kills.kill();

        store.expect(written, held);
        store.expect(deleted, List.of());
    }

    @Tag("durability")
    @Rule(
            id = "DUR-307",
            text = "A write that a kill cuts short is whole or absent, and the transcript takes writes again.",
            cause =
                    "a file that is overwritten in place, a replace that is no transaction, or a lock that outlives its process",
            phase = Phase.KILL)
    default void killLeavesWholeWrites(Kills kills) {
        kills.duringWrites();
    }

    @Checks(Guarantee.DAMAGE_REPORTED)
    @Tag("durability")
    @Rule(
            id = "DUR-308",
            text = "A damaged transcript is an error, never an empty or a shorter one.",
            cause = "a read or parse error that is caught and logged",
            phase = Phase.LAST)
    default void damageIsReported(TranscriptProbe store) throws Exception {
        store.trial().require(Capability.CORRUPT);
        List<Entry> held = store.keeps(Ability.TOOL_MESSAGES)
                ? store.samples().entries(Samples.toolRound(Samples.call("c1", "rain"), "dry"))
                : store.samples().next(2);
        Key key = store.start(held);

        store.corrupt(key);

        Reply reply = store.attempt(Call.of(Action.LOAD, key));
        if (!reply.isFailure()) {
            throw store.violation("an error", "The damage went unreported.");
        }
    }
}
