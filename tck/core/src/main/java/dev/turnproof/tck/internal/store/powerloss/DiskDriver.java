package dev.turnproof.tck.internal.store.powerloss;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.spec.Driver;
import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.powerloss.disk.SimulatedDisk;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Carries calls to a store that is opened on a simulated disk, and simulates power losses and kills there. */
final class DiskDriver implements Driver<ScopedCall, StoreReply> {
    private final Trial trial;
    private final StoreFixture fixture;
    private SimulatedDisk disk;
    private @Nullable Store store;
    private boolean lastWriteIsMade;
    /** How many steps the disk had taken when the last write, and the one before it, had ended. */
    private int afterLastWrite;

    private int beforeLastWrite;

    private DiskDriver(Trial trial, StoreFixture fixture, SimulatedDisk disk) {
        this.trial = trial;
        this.fixture = fixture;
        this.disk = disk;
        this.afterLastWrite = disk.steps();
    }

    /** On a new disk, on which the fixture's hooks have run for these ids. */
    static DiskDriver onNewDisk(Trial trial, StoreFixture fixture, Scope scope, List<String> sessionIds) {
        var disk = SimulatedDisk.namedAfter(trial.subject().workspace().newDirectory());
        var storage = new Storage(disk.directory(), trial.subject().storage().properties());
        try {
            fixture.createScope(storage, scope);
            for (String sessionId : sessionIds) {
                fixture.announceSession(storage, scope, sessionId);
            }
        } catch (Exception e) {
            throw Undecided.inconclusive("A hook of the fixture failed on the simulated disk: " + Show.error(e));
        }
        disk.syncAll();
        return new DiskDriver(trial, fixture, disk);
    }

    /**
     * A driver whose first move must be a crash, so that many crashes can follow one run of the calls before them.
     *
     * @param intoLastWrite whether that move repeats the last write, which the disk already holds
     */
    DiskDriver branch(boolean intoLastWrite) {
        var branch = new DiskDriver(trial, fixture, disk);
        branch.lastWriteIsMade = intoLastWrite;
        branch.afterLastWrite = afterLastWrite;
        branch.beforeLastWrite = beforeLastWrite;
        return branch;
    }

    SimulatedDisk disk() {
        return disk;
    }

    @Override
    public Function<ScopedCall, StoreReply> connect(Via via) {
        if (lastWriteIsMade) {
            return call -> StoreReply.DONE;
        }
        Store open = open();
        return call -> {
            StoreReply reply = call.call().send(open, call.scope());
            if (reply instanceof StoreReply.Failed) {
                requireSimulable();
            }
            if (call.call().writes()) {
                beforeLastWrite = afterLastWrite;
                afterLastWrite = disk.steps();
            }
            return reply;
        };
    }

    Store open() {
        if (store == null) {
            store = trial.watch(() -> "opening the store", () -> {
                try {
                    return fixture.open(new Storage(
                            disk.directory(), trial.subject().storage().properties()));
                } catch (Exception e) {
                    requireSimulable();
                    throw new Violation("The store could not be opened. " + Show.error(e));
                }
            });
        }
        return store;
    }

    /** A call that fails for a gap in the simulation says nothing about the store. */
    private void requireSimulable() {
        disk.unsupported().ifPresent(feature -> {
            throw Undecided.inconclusive(
                    "The store claims POWER_LOSS, but uses " + feature + ", which the simulated disk lacks.");
        });
    }

    @Override
    public String disrupt(Disruption disruption) {
        if (!disruption.kind().isSimulated()) {
            close();
            return "the store is closed and opened again";
        }
        DiskCrash crash = DiskCrash.of(disruption);
        // A shrunk plan has fewer steps, and must not be put back past a write that was acknowledged.
        int step = Math.max(disk.steps() - crash.stepsBack(), crash.insideWrite() ? beforeLastWrite : afterLastWrite);
        String when =
                (step == disk.steps() && !crash.insideWrite()) || step == 0 ? "" : " after " + disk.describe(step);
        SimulatedDisk left = crash.leave(disk, step);
        close();
        disk = left;
        lastWriteIsMade = false;
        afterLastWrite = disk.steps();
        beforeLastWrite = afterLastWrite;
        return crash.loss().map(loss -> "the power fails" + when + ": " + loss).orElse("the process is killed" + when);
    }

    private void close() {
        Store open = store;
        store = null;
        if (open != null) {
            trial.watch(() -> "closing the store", () -> {
                Subject.quietly(open);
                return open;
            });
        }
    }

    /** The disk is thrown away. */
    @Override
    public void cleanUp(List<ScopedCall> writes, Function<ScopedCall, StoreReply> send) {
        close();
    }
}
