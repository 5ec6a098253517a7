package dev.turnproof.tck.internal.store.concurrent;

import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.explorer.race.Together;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.pipe.Pipe;
import dev.turnproof.tck.internal.harness.pipe.PipeException;
import dev.turnproof.tck.internal.store.pipe.StoreView;
import dev.turnproof.tck.pipe.CommandFixture;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Starts several processes of a command at one moment on an empty directory, as the first deployment does. */
public final class ColdStart {
    private static final int PROCESSES = 3;

    private final Trial trial;
    private final CommandFixture command;

    public ColdStart(Trial trial) {
        if (!(trial.subject().fixture() instanceof CommandFixture fixture)) {
            throw Undecided.notApplicable("the subject is no command");
        }
        trial.require(Capability.MULTI_PROCESS);
        this.trial = trial;
        this.command = fixture;
    }

    public void checkAllStart() {
        repeat(deployment -> Together.run(PROCESSES, index -> deployment.start()));
    }

    /** A process that fails to start gets a second try, once the others are up. */
    public void checkAllShare() {
        var stage = new Stage(trial);
        repeat(deployment -> {
            var lanes = new CopyOnWriteArrayList<Lane>();
            Together.run(PROCESSES, index -> {
                Store store;
                try {
                    store = deployment.start();
                } catch (Violation e) {
                    return;
                }
                lanes.add(writeThrough(stage, store, index));
            });
            if (lanes.size() < PROCESSES) {
                lanes.add(writeThrough(stage, deployment.start(), PROCESSES));
            }
            lanes.forEach(Lane::readBack);
            stage.retire(lanes.get(0), stage.history().keys());
        });
    }

    private Lane writeThrough(Stage stage, Store store, int index) {
        Lane lane = stage.lane(store, "process " + (index + 1), index);
        String id = stage.id(trial.subject().uniqueName());
        store.ports().forEach(port -> lane.send(stage.firstWrite(port, id)));
        return lane;
    }

    private void repeat(Consumer<Deployment> round) {
        var rounds = new Rounds(
                1,
                trial.effort().pick(2, 8, 60),
                Duration.ofMillis(trial.effort().pick(200, 600, 10_000)));
        while (rounds.next()) {
            try (var deployment = new Deployment()) {
                round.accept(deployment);
            }
        }
        trial.tried(Show.count(rounds.count(), "start") + " of " + PROCESSES + " processes");
    }

    /** The processes on one new directory. */
    private final class Deployment implements AutoCloseable {
        private final Storage storage = new Storage(
                trial.subject().workspace().newDirectory(),
                trial.subject().storage().properties());
        private final Queue<Pipe> pipes = new ConcurrentLinkedQueue<>();

        Store start() {
            // They share the cores while they start.
            Duration patience = trial.timeout().plus(command.firstStart().multipliedBy(PROCESSES));
            try {
                Pipe pipe = trial.watch(() -> "hello", patience, () -> command.start(storage, patience));
                pipes.add(pipe);
                return new StoreView().connect(pipe);
            } catch (PipeException e) {
                throw new Violation("One of " + PROCESSES + " processes could not start. " + e.getMessage());
            }
        }

        @Override
        public void close() {
            pipes.forEach(Pipe::kill);
            CommandFixture.endProcessesOn(storage);
        }
    }
}
