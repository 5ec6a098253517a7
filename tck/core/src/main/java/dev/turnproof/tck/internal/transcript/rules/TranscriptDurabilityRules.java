package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.probe.TranscriptCrashes;
import dev.turnproof.tck.internal.transcript.probe.TranscriptLives;
import dev.turnproof.tck.internal.transcript.probe.TranscriptProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Checks;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Key;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Other instances, restarts and kills. */
public interface TranscriptDurabilityRules extends Contract {
    @Tag("durability")
    @Rule(
            id = "DUR-301",
            text = "Each instance sees what another has written and deleted.",
            cause = "a cache in each instance, or a write that is acknowledged before it is made")
    default void instancesShare(TranscriptLives lives) {
        lives.probe().trial().require(Capability.SHARED);
        lives.shareWith(Via.SECOND);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-302",
            text = "Each process sees what another has written and deleted.",
            cause = "a cache in a static field, or a write that is acknowledged before it is made",
            phase = Phase.RESTART)
    default void processesShare(TranscriptLives lives) {
        lives.probe().trial().require(Capability.MULTI_PROCESS);
        lives.shareWith(Via.CHILD);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-303",
            text = "Transcripts are the same after a restart, and can be continued.",
            cause = "data that lives only in a cache, or a position counter that restarts",
            phase = Phase.RESTART)
    default void restartChangesNothing(TranscriptLives lives) {
        lives.probe().trial().require(Capability.DURABLE);
        lives.restartWithEveryKind();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-304",
            text = "A deleted transcript stays deleted after a restart.",
            cause = "a delete that reaches only the cache",
            phase = Phase.RESTART)
    default void deleteSurvivesRestart(TranscriptProbe store) {
        store.trial().require(Capability.DURABLE);
        store.delete(store.start(1));
        store.disrupt(Disruption.RESTART);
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
        TranscriptProbe abroad = store.via(Via.CHILD);
        for (Key key : List.of(store.start(1), abroad.start(1))) {
            abroad.send(TranscriptCall.of(Action.LOAD, key).with(Demand.TIMES));
            store.send(TranscriptCall.of(Action.LOAD, key).with(Demand.TIMES));
        }
    }

    @Tag("durability")
    @Rule(
            id = "DUR-306",
            text = "Acknowledged writes and deletes survive a kill.",
            cause = "a buffer that is flushed later, or only on close",
            phase = Phase.KILL)
    default void acknowledgedSurvivesKill(TranscriptCrashes crashes) {
        crashes.killBetweenCalls();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-307",
            text = "A write that a kill cuts short is whole or absent, and the transcript takes writes again.",
            cause =
                    "a file that is overwritten in place, a replace that is no transaction, or a lock that outlives its process",
            phase = Phase.KILL)
    default void killLeavesWholeWrites(TranscriptCrashes crashes) {
        crashes.killDuringWrites();
    }

    @Checks(Guarantee.DAMAGE_REPORTED)
    @Tag("durability")
    @Rule(
            id = "DUR-308",
            text = "A damaged transcript is an error, never an empty or a shorter one.",
            cause = "a read or parse error that is caught and logged",
            phase = Phase.LAST)
    default void damageIsReported(TranscriptCrashes crashes) throws Exception {
        crashes.damage();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-309",
            since = 2,
            text =
                    "Acknowledged writes survive a kill of the backend. While it is down a call fails in time or is right, and afterwards the same instance works again.",
            cause =
                    "a backend that does not persist, an error that is taken for an empty transcript or for success, or a connection that is never renewed",
            phase = Phase.KILL)
    default void backendMayFail(TranscriptCrashes crashes) {
        crashes.stopBackendBetweenCalls();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-310",
            since = 2,
            text =
                    "A write that a kill of the backend cuts short is whole or absent, and is acknowledged only if it is whole.",
            cause = "a delete and inserts with no transaction, or a failed commit that goes unnoticed",
            phase = Phase.KILL)
    default void backendMayFailDuringWrites(TranscriptCrashes crashes) {
        crashes.stopBackendDuringWrites();
    }
}
