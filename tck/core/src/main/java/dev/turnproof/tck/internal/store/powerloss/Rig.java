package dev.turnproof.tck.internal.store.powerloss;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.store.powerloss.disk.SimulatedDisk;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Connects a fixture to simulated disks. */
final class Rig {
    private final Trial trial;
    private final StoreFixture fixture;
    private final Names names;
    private Set<Port> ports = Set.of();

    Rig(Trial trial, StoreFixture fixture) {
        this.trial = trial;
        this.fixture = fixture;
        this.names = Names.within(trial);
    }

    Recording record() {
        var disk = SimulatedDisk.namedAfter(trial.subject().workspace().newDirectory());
        call(disk, "run the fixture's hooks", () -> runHooks(disk));
        disk.syncAll();
        int stepsBefore = disk.steps();
        try (var subject = clientOn(disk)) {
            ports = call(disk, Write.OPEN.words(), () -> subject.store().ports());
            var recording = new Recording(disk, stepsBefore, reads(), subject);
            for (Write write : workload().fromEmpty()) {
                recording.add(run(disk, write, subject), subject);
            }
            if (disk.steps() == stepsBefore) {
                throw Undecided.inconclusive(
                        "The store claims POWER_LOSS, but wrote nothing through the Path it was given.");
            }
            return recording;
        }
    }

    Contents.Reads reads() {
        return new Contents.Reads(
                names, ports, trial.claims().limits().listLag().isZero());
    }

    Workload workload() {
        return new Workload(trial, names, ports);
    }

    Random random() {
        return trial.random();
    }

    void withClient(SimulatedDisk disk, Consumer<Client> use) {
        Client client = clientOn(disk);
        try {
            use.accept(client);
        } catch (RuntimeException | AssertionError e) {
            trial.cleanUp(client);
            throw e;
        }
        run(disk, Write.CLOSE, client);
    }

    Write run(SimulatedDisk disk, Write write, Client client) {
        return call(disk, write.words(), () -> {
            write.call().accept(client);
            return write;
        });
    }

    /** A call that fails for a gap in the simulation says nothing about the store. */
    <T> T call(SimulatedDisk disk, String what, Supplier<T> call) {
        try {
            return trial.watch(() -> what, call);
        } catch (RuntimeException e) {
            throw disk.unsupported()
                    .<RuntimeException>map(feature -> Undecided.inconclusive(
                            "The store claims POWER_LOSS, but uses " + feature + ", which the simulated disk lacks."))
                    .orElse(e);
        }
    }

    private Client clientOn(SimulatedDisk disk) {
        return new Client(() -> open(disk), names.scope());
    }

    private Store open(SimulatedDisk disk) {
        try {
            return fixture.open(storageOn(disk));
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new StorageException(Show.error(e), e);
        }
    }

    private Storage runHooks(SimulatedDisk disk) {
        Storage storage = storageOn(disk);
        try {
            fixture.createScope(storage, names.scope());
            for (String sessionId : names.sessions()) {
                fixture.announceSession(storage, names.scope(), sessionId);
            }
            return storage;
        } catch (Exception e) {
            throw Undecided.inconclusive("A hook of the fixture failed on the simulated disk: " + Show.error(e));
        }
    }

    private Storage storageOn(SimulatedDisk disk) {
        return new Storage(disk.directory(), trial.subject().storage().properties());
    }
}
