package dev.turnproof.tck.internal.store.plans;

import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.explorer.Explorer;
import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.ingredient.Mix;
import dev.turnproof.tck.internal.explorer.plan.Lane;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Together;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.pipe.Pipe;
import dev.turnproof.tck.internal.harness.pipe.PipeException;
import dev.turnproof.tck.internal.harness.pipe.ProcessTree;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.kind.StoreDriver;
import dev.turnproof.tck.internal.store.kind.StoreKind;
import dev.turnproof.tck.internal.store.pipe.StoreView;
import dev.turnproof.tck.pipe.CommandFixture;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** Starts several processes of a command at one moment on an empty directory, as the first deployment does. */
public final class ColdStart {
    private static final List<Via> PROCESSES = List.of(Via.FIRST, Via.SECOND, Via.OTHER_CHILD);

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
        repeat(() -> {
            var deployment = new Deployment();
            try {
                Together.run(PROCESSES.size(), index -> deployment.start());
            } finally {
                deployment.end();
            }
        });
    }

    /** Each process starts with its first call, and so writes while the others may still be setting up. */
    public void checkAllShare() {
        var explorer = new Explorer<>(trial, new StoreKind(trial, Deployment::new));
        Set<Port> ports = new StoreDriver(trial).store(Via.FIRST).ports();
        if (ports.isEmpty()) {
            throw Undecided.notApplicable("the subject has no store port");
        }
        repeat(() -> explorer.explore(execution -> {
            Calls calls = Calls.of(trial, Mix.PLAIN, trial.newScope());
            execution.allow(patience().multipliedBy(2));
            execution.play(new Move.Overlap<>(
                    PROCESSES.stream()
                            .map(via -> new Lane<>(
                                    via,
                                    ports.stream()
                                            .map(calls.on(calls.name("s" + PROCESSES.indexOf(via)))::firstWrite)
                                            .toList(),
                                    false))
                            .toList(),
                    Optional.empty()));
            PROCESSES.forEach(via -> ReadBack.all(execution, via, calls));
        }));
    }

    private void repeat(Runnable round) {
        Rounds rounds = Budgets.coldStart(trial);
        while (rounds.next()) {
            round.run();
        }
        trial.tried(Show.count(rounds.count(), "start") + " of " + PROCESSES.size() + " processes");
    }

    /** They share the cores while they start. */
    private Duration patience() {
        return trial.timeout().plus(command.firstStart().multipliedBy(PROCESSES.size()));
    }

    /** The processes on one new directory. */
    private final class Deployment extends StoreDriver {
        private final Storage storage = new Storage(
                trial.subject().workspace().newDirectory(),
                trial.subject().storage().properties());
        private final Queue<Pipe> pipes = new ConcurrentLinkedQueue<>();
        private final Map<Via, Store> stores = new ConcurrentHashMap<>();

        Deployment() {
            super(ColdStart.this.trial);
        }

        Store start() {
            try {
                Pipe pipe = trial.watch(() -> "hello", patience(), () -> command.start(storage, patience()));
                pipes.add(pipe);
                return new StoreView().connect(pipe);
            } catch (PipeException e) {
                throw new Violation("One of " + PROCESSES.size() + " processes could not start. " + e.getMessage());
            }
        }

        @Override
        public Function<ScopedCall, StoreReply> connect(Via via) {
            return call -> call.call().send(store(via), call.scope());
        }

        /** Another rule reports a process that fails to start beside others, so here it gets a second try. */
        @Override
        public Store store(Via via) {
            Store store = stores.get(via);
            if (store == null) {
                try {
                    store = start();
                } catch (Violation e) {
                    trial.pause(command.firstStart().multipliedBy(PROCESSES.size()));
                    store = start();
                }
                stores.put(via, store);
            }
            return store;
        }

        @Override
        public void cleanUp(List<ScopedCall> writes, Function<ScopedCall, StoreReply> send) {
            try {
                super.cleanUp(writes, send);
            } finally {
                end();
            }
        }

        void end() {
            pipes.forEach(Pipe::kill);
            ProcessTree.killHeirs(
                    ProcessTree.STORAGE_VARIABLE, storage.directory().toString());
        }
    }
}
