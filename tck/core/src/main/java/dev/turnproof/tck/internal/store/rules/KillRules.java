package dev.turnproof.tck.internal.store.rules;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.call.StoreCall;
import dev.turnproof.tck.internal.store.plans.AimedWrite;
import dev.turnproof.tck.internal.store.plans.SequenceShape;
import dev.turnproof.tck.internal.store.plans.StoreKills;
import dev.turnproof.tck.internal.store.plans.StoreSequences;
import dev.turnproof.tck.internal.store.probe.Records;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** A killed process loses nothing that it acknowledged, and leaves nothing half done. A kill says nothing about fsync. */
public interface KillRules extends Contract {
    @Tag("durability")
    @Rule(
            id = "DUR-40",
            text =
                    "A write of any kind is there after a kill right after its acknowledgement, and a refused one is not.",
            cause = "the store acknowledges first and flushes later, at least for this kind of write",
            phase = Phase.KILL)
    default void acknowledgedWritesSurviveAKill(StoreProbe probe) {
        Trial trial = probe.trial();
        trial.require(Capability.KILLABLE);
        StoreProbe victim = probe.via(Via.CHILD);
        // One kind of write may flush what another left in a buffer, so each is once the last before a kill.
        List<StoreCall> kinds = Records.in(victim).everyKindOfWrite();
        int kills = 0;
        for (StoreCall write : kinds) {
            Records.in(victim).play(write);
            if (trial.effort() != Effort.QUICK || write.equals(kinds.get(kinds.size() / 2))) {
                victim.kill();
                kills++;

                victim.checkEverything();
            }
        }
        if (trial.effort() != Effort.QUICK) {
            Records.in(victim).write().provokeRefusals();
            victim.kill();
            kills++;

            victim.checkEverything();
        }
        trial.tried(Show.count(kills, "kill"));
    }

    @Tag("durability")
    @Rule(
            id = "DUR-41",
            text =
                    "A kill during an update leaves the old session or the new one, and the store takes writes again at once.",
            cause =
                    "a file is overwritten in place, the catalog is written in a second step, or a lock outlives its holder",
            phase = Phase.KILL)
    default void killDuringUpdate(StoreKills kills) {
        kills.cross(
                List.of(AimedWrite.UPDATE, AimedWrite.APPEND), Thresholds.SMALL, Thresholds.ITEM, Thresholds.DOCUMENT);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-42",
            text = "A kill during a create or a delete leaves the session whole or absent, and its revisions rising.",
            cause = "the session, its catalog entry and its tombstone are written in separate steps",
            phase = Phase.KILL)
    default void killDuringCreateOrDelete(StoreKills kills) {
        kills.cross(
                List.of(AimedWrite.CREATE, AimedWrite.DELETE), Thresholds.SMALL, Thresholds.ITEM, Thresholds.DOCUMENT);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-43",
            text =
                    "A kill during an append leaves all of the batch with its closed mark, or nothing, and later appends are kept.",
            cause = "events are committed one by one, or a torn tail is not cut off before the next write",
            phase = Phase.KILL)
    default void killDuringAppend(StoreKills kills) {
        kills.cross(
                List.of(AimedWrite.APPEND_EVENTS, AimedWrite.CLOSE),
                Thresholds.SMALL,
                Thresholds.COLUMN,
                Thresholds.DOCUMENT);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-44",
            text = "A kill during a put leaves the artifact whole and listed, or absent with its id free.",
            cause = "content is written under its final name, or metadata and content in separate steps",
            phase = Phase.KILL)
    default void killDuringPut(StoreKills kills) {
        kills.cross(List.of(AimedWrite.PUT), Thresholds.SMALL, Thresholds.DOCUMENT, Thresholds.UPLOAD);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-45",
            text = "A kill during a purge leaves all of the session's logs or artifacts, or none.",
            cause = "a purge removes its files or rows one by one",
            phase = Phase.KILL)
    default void killDuringPurge(StoreKills kills) {
        kills.cross(
                List.of(AimedWrite.PURGE_EVENTS, AimedWrite.PURGE_ARTIFACTS), Thresholds.SMALL, Thresholds.DOCUMENT);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-46",
            text = "Any sequence of calls and kills answers as the model of the contract does.",
            cause = "some state reaches storage only on close, or recovery replays it wrongly",
            phase = Phase.KILL)
    default void killsFollowTheModel(StoreSequences sequences) {
        Trial trial = sequences.probe().trial();
        trial.require(Capability.KILLABLE);

        sequences.check(
                SequenceShape.ofAllPorts().in(1, 1).through(Via.CHILD).with(Disruption.kill(Via.CHILD)),
                trial.effort().pick(1, 2, 40));
    }
}
