package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.archived;
import static dev.turnproof.tck.internal.store.call.SessionChange.inWorkspace;
import static dev.turnproof.tck.internal.store.call.SessionChange.pinned;

import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.plans.SequenceShape;
import dev.turnproof.tck.internal.store.plans.StoreSequences;
import dev.turnproof.tck.internal.store.probe.ArtifactProbe;
import dev.turnproof.tck.internal.store.probe.IdleRecords;
import dev.turnproof.tck.internal.store.probe.LogProbe;
import dev.turnproof.tck.internal.store.probe.Records;
import dev.turnproof.tck.internal.store.probe.SessionProbe;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** What was acknowledged is there after the store is closed and opened again. */
public interface RestartRules extends Contract {
    @Tag("durability")
    @Rule(
            id = "DUR-02",
            text = "Sessions, events and artifacts are as they were after a restart, changes and removals included.",
            cause = "some state lives only in memory, or one kind of write is not replayed",
            phase = Phase.RESTART)
    default void recordsSurviveARestart(StoreProbe probe) {
        probe.trial().require(Capability.DURABLE);
        new Records(probe, probe.id("written")).write(pinned(), archived(), inWorkspace(probe.id("w")));
        new Records(probe, probe.id("changed"))
                .write(pinned(), archived(), inWorkspace(probe.id("w")))
                .change();
        new Records(probe, probe.id("appended")).write(pinned(), archived()).append();
        new Records(probe, probe.id("removed")).write().change().remove();
        new Records(probe, probe.id("again")).write().change().remove().write();
        new Records(probe, probe.id("refused")).write().provokeRefusals();
        for (int restart = 0; restart < 2; restart++) {
            probe.restart();

            probe.checkEverything();
        }
    }

    @Tag("durability")
    @Rule(
            id = "DUR-03",
            text =
                    "After a restart, writes carry on where they were: revisions rise, numbers follow, and refusals hold.",
            cause = "a counter, a tombstone or a closed mark is not restored",
            phase = Phase.RESTART)
    default void writesCarryOnAfterARestart(StoreProbe probe) {
        probe.trial().require(Capability.DURABLE);
        var open = new Records(probe, probe.id("open")).write();
        var closed = new Records(probe, probe.id("closed")).write().change();
        var removed = new Records(probe, probe.id("removed"))
                .write()
                .change()
                .change()
                .remove();
        probe.restart();
        removed.write().change().remove();
        open.write().change();
        closed.change().write();
        // A store that compacts as it opens or closes drops its tombstones only now.
        probe.restart();
        probe.checkEverything();
        probe.restart();
        removed.write();

        probe.checkEverything();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-04",
            text = "Awkward values and ids that the store gives back are still the same after a restart.",
            cause = "a cache hides what the stored form loses",
            phase = Phase.RESTART)
    default void awkwardRecordsSurviveARestart(StoreProbe probe) {
        probe.trial().require(Capability.DURABLE);
        AwkwardRecords.storeAll(probe);
        probe.restart();

        probe.checkEverything();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-05",
            text = "The order of artifacts, the catalog's order and its cursors hold across a restart.",
            cause = "an order or a key that lives only in memory is rebuilt differently",
            phase = Phase.RESTART)
    default void ordersSurviveARestart(StoreProbe probe) {
        probe.trial().require(Capability.DURABLE);
        var afterwards = new ArrayList<Runnable>();
        if (probe.has(Port.SESSIONS)) {
            var sessions = new SessionProbe(probe);
            Edits.createMixed(sessions, 12);
            String cursor = sessions.checkPage(CatalogQuery.first(2)).nextCursor();
            afterwards.add(() -> sessions.checkWalk(CatalogQuery.first(2).withCursor(cursor)));
            afterwards.add(() -> Edits.filters(probe, 3).forEach(sessions::checkWalk));
        }
        if (probe.has(Port.EVENTS)) {
            var log = new LogProbe(probe);
            IntStream.range(0, 12).forEach(batch -> log.append(1 + batch % 2));
            afterwards.add(() -> log.checkRead(9, 4));
        }
        if (probe.has(Port.ARTIFACTS)) {
            var shelf = new ArtifactProbe(probe);
            IntStream.range(0, 12).forEach(i -> shelf.put("a" + i * 7 % 12));
            afterwards.add(() -> shelf.put("a"));
            ArtifactProbe purged = shelf.ofSession("purged");
            List.of("a", "b", "c").forEach(purged::put);
            purged.purge();
            List.of("c", "a", "b").forEach(purged::put);
        }
        probe.restart();
        afterwards.forEach(Runnable::run);

        probe.checkEverything();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-06",
            text = "Any sequence of calls and restarts answers as the model of the contract does.",
            cause = "what is rebuilt at start differs from what was in memory",
            phase = Phase.RESTART)
    default void restartsFollowTheModel(StoreSequences sequences) {
        Trial trial = sequences.probe().trial();
        trial.require(Capability.DURABLE);

        sequences.check(
                SequenceShape.ofAllPorts().in(2, 1).with(Disruption.RESTART),
                trial.effort().pick(1, 6, 100));
    }

    @Tag("durability")
    @Rule(
            id = "DUR-07",
            text = "Records that nobody touches stay as they were, whatever happens around them.",
            cause =
                    "expiry, eviction or compaction takes what is still alive, or a snapshot loses an order or a tombstone",
            phase = Phase.LAST)
    default void idleRecordsStay(StoreProbe probe) {
        var idle = Records.in(probe).write();
        StoreProbe busy = probe.inNewScope();
        IntStream.range(0, 10)
                .forEach(i ->
                        new Records(busy, probe.id("s" + i)).write().change().remove());

        idle.check();
        IdleRecords.check(probe);
    }
}
