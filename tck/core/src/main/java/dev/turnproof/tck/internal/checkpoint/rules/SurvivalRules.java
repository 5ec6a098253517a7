package dev.turnproof.tck.internal.checkpoint.rules;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.checkpoint.plans.SaverCrashes;
import dev.turnproof.tck.internal.checkpoint.plans.SaverProbe;
import dev.turnproof.tck.internal.checkpoint.plans.ThreadCalls;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import org.junit.jupiter.api.Tag;

/** Restarts, kills, and outages of the backend. */
public interface SurvivalRules extends Contract {
    @Tag("durability")
    @Rule(
            id = "DUR-601",
            since = 2,
            phase = Phase.RESTART,
            text = "Puts, replaces and releases survive a restart.",
            cause = "one kind of write reaches only the cache")
    default void writesSurviveARestart(SaverProbe saver) {
        saver.trial().require(Capability.DURABLE);
        SaverCrashes.writeEveryWay(saver);
        ThreadCalls thread = saver.thread();
        saver.play(thread.put());
        saver.steps().disrupt(Disruption.RESTART);
        // A saver may load a thread only when it is read.
        saver.play(thread.put());
        saver.readBackTwice();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-602",
            since = 2,
            phase = Phase.KILL,
            text = "Acknowledged writes survive a kill of the process.",
            cause = "writes wait in a buffer until the saver is closed")
    default void writesSurviveAKill(SaverProbe saver) {
        saver.steps().requireKills();
        SaverCrashes.writeEveryWay(saver.via(Via.CHILD));
        saver.steps().disrupt(Disruption.kill(Via.CHILD));
        saver.via(Via.FIRST).readBack();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-603",
            since = 2,
            level = Level.SHOULD,
            phase = Phase.KILL,
            text = "A write that a kill cuts short is whole or absent, and harms no earlier checkpoint.",
            cause = "a file that is written in place, or a write in several steps with no transaction")
    default void killedWriteIsWholeOrAbsent(SaverCrashes crashes) {
        crashes.killDuringWrites();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-604",
            since = 2,
            phase = Phase.KILL,
            text =
                    "Acknowledged checkpoints survive a kill of the backend. While it is down a call fails in time or is right, and afterwards the same instance works again.",
            cause = "an error that is taken for an empty thread or for success, or a cache that keeps a failed write")
    default void backendMayFail(SaverCrashes crashes) {
        crashes.outageBetweenCalls();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-605",
            since = 2,
            level = Level.SHOULD,
            phase = Phase.KILL,
            text =
                    "A write that a kill of the backend cuts short is whole or absent, and is acknowledged only if it is whole.",
            cause = "a write in several steps with no transaction, or a failed commit that goes unnoticed")
    default void backendMayFailDuringWrites(SaverCrashes crashes) {
        crashes.outageDuringWrites();
    }
}
