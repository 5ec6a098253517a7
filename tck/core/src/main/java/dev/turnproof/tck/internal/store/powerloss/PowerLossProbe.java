package dev.turnproof.tck.internal.store.powerloss;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs every kind of write once on a simulated disk, then opens the store on what a crash would have left. */
public final class PowerLossProbe {
    private final Trial trial;
    private final Rig rig;
    private final Recording recording;
    private final Crashes crashes;
    private final AtomicInteger count = new AtomicInteger();

    public PowerLossProbe(Trial trial) {
        trial.require(Capability.POWER_LOSS);
        if (!(trial.subject().fixture() instanceof StoreFixture fixture)) {
            throw Undecided.notApplicable("only a store in this JVM can be given a simulated disk");
        }
        this.trial = trial;
        this.rig = new Rig(trial, fixture);
        this.recording = rig.record();
        this.crashes = new Crashes(recording, trial.effort(), trial.random());
    }

    void readAfterLossesBetweenWrites() {
        check(crashes.lossesBetweenWrites(), Recovery::checkContents);
    }

    void readAfterLossesDuringWrites() {
        check(crashes.lossesDuringWrites(), Recovery::checkContents);
    }

    void writeAfterLosses() {
        check(crashes.someLosses(trial.effort().pick(2, 10, 100)), Recovery::checkFurtherWrites);
        Stream<Crash> more = crashes.someLosses(trial.effort().pick(1, 3, 30));
        check(more.filter(Crash::cutsAWriteShort), Recovery::checkRemovals);
    }

    void writeAfterKills() {
        check(crashes.kills(trial.effort().pick(2, 30, 100)), Recovery::checkFurtherWrites);
        check(crashes.kills(trial.effort().pick(1, 30, 100)), Recovery::checkLossAfterClosing);
    }

    private void check(Stream<Crash> all, Consumer<Recovery> check) {
        all.forEachOrdered(crash -> {
            var recovery = new Recovery(rig, recording, crash);
            trial.historyFrom(recovery::history);
            check.accept(recovery);
            count.incrementAndGet();
        });
        trial.tried(Show.count(count.get(), "simulated failure") + " in "
                + Show.count(recording.states().size() - 1, "call"));
    }
}
