package dev.turnproof.tck.internal.store.powerloss;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.explorer.Explorer;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Lane;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.Execution;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.kind.StoreKind;
import dev.turnproof.tck.internal.store.plans.Calls;
import dev.turnproof.tck.internal.store.powerloss.disk.Loss;
import dev.turnproof.tck.internal.store.spec.Holdings;
import dev.turnproof.tck.internal.store.spec.KeyState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plays every kind of write once on a simulated disk, and after each goes on from every crash that could have hit it. */
public final class PowerLossProbe {
    private final Trial trial;
    private final StoreFixture fixture;
    private final DiskWorkload workload;
    private final Explorer<KeyState, ScopedCall, StoreReply> explorer;
    private final List<Loss> losses = new ArrayList<>(List.of(Loss.ALL, Loss.CONTENT, Loss.LAST_SECTOR, Loss.NONE));
    private Set<Port> ports = Set.of();
    private int crashes;

    /** What to do after a crash. */
    private interface Sequel {
        /** @param known whether what the store must hold is known without a read */
        void play(Execution<KeyState, ScopedCall, StoreReply> execution, boolean known);
    }

    /** The crashes to try during or right after a move, given how many steps of the disk it took. */
    private interface Crashes {
        Stream<DiskCrash> in(int steps, boolean write);
    }

    public PowerLossProbe(Trial trial) {
        trial.require(Capability.POWER_LOSS);
        if (!(trial.subject().fixture() instanceof StoreFixture stores)) {
            throw Undecided.notApplicable("only a store in this JVM can be given a simulated disk");
        }
        this.trial = trial;
        this.fixture = stores;
        this.workload = new DiskWorkload(trial);
        this.explorer = new Explorer<>(trial, new StoreKind(trial, this::newDriver));
        losses.addAll(trial.effort() == Effort.QUICK ? List.of() : List.of(Loss.ZEROS, Loss.NAMES));
        losses.addAll(Collections.nCopies(trial.effort().pick(1, 3, 12), Loss.TORN));
    }

    private DiskDriver newDriver() {
        return DiskDriver.onNewDisk(trial, fixture, workload.calls().scope(), workload.sessionIds());
    }

    void readAfterLossesBetweenWrites() {
        explore((steps, write) -> losses.stream().map(loss -> crash(loss, 0, false)), this::read);
    }

    void readAfterLossesDuringWrites() {
        explore(
                (steps, write) -> IntStream.range(0, steps)
                        .boxed()
                        .flatMap(back -> losses.stream().map(loss -> crash(loss, steps - 1 - back, write))),
                this::read);
    }

    void writeAfterLosses() {
        explore(
                (steps, write) -> Stream.concat(
                        someLosses(steps, write, trial.effort().pick(2, 10, 100)),
                        Stream.of(DiskCrash.now(Loss.ALL), DiskCrash.now(Loss.LAST_SECTOR))),
                writing(workload::following));
        // Apart from other writes, which may clear the debris that stops a removal.
        explore(
                (steps, write) ->
                        someLosses(write ? steps : 0, write, trial.effort().pick(1, 3, 30)),
                writing(workload::removals));
    }

    void writeAfterKills() {
        explore((steps, write) -> kills(steps, write, trial.effort().pick(2, 30, 100)), writing(workload::following));
        explore((steps, write) -> kills(steps, write, trial.effort().pick(1, 30, 100)), this::closeAndLoseNames);
    }

    private DiskCrash crash(Loss loss, int stepsBack, boolean insideWrite) {
        return new DiskCrash(
                Optional.of(loss), stepsBack, insideWrite, trial.random().nextInt());
    }

    private Stream<DiskCrash> someLosses(int steps, boolean write, int most) {
        return some(steps, most).map(back -> crash(losses.get(trial.random().nextInt(losses.size())), back, write));
    }

    private Stream<DiskCrash> kills(int steps, boolean write, int most) {
        return some(steps, most).map(back -> new DiskCrash(Optional.empty(), back, write, 0));
    }

    private Stream<Integer> some(int steps, int most) {
        return steps == 0
                ? Stream.empty()
                : trial.random()
                        .ints(0, steps)
                        .distinct()
                        .limit(Math.min(steps, most))
                        .boxed()
                        .sorted(Comparator.reverseOrder());
    }

    private void explore(Crashes chosen, Sequel sequel) {
        DiskDriver driver = newDriver();
        var run = explorer.follow(new Execution<>(trial, new StoreKind(trial, () -> driver)));
        int atFirst = driver.disk().steps();
        int steps = atFirst;
        ports = driver.open().ports();
        List<Move<ScopedCall>> plan = workload.fromEmpty(ports);
        for (Move<ScopedCall> move : plan) {
            var before = run.fork(trial, driver);
            run.play(move);
            boolean write = move.calls().stream().anyMatch(call -> call.call().writes());
            var seen = new HashSet<>();
            for (DiskCrash crash :
                    chosen.in(driver.disk().steps() - steps, write).toList()) {
                if (seen.add(List.of(crash.insideWrite(), crash.outcome(driver.disk())))) {
                    var after = explorer.follow(
                            (crash.insideWrite() ? before : run).fork(trial, driver.branch(crash.insideWrite())));
                    after.play(
                            crash.insideWrite()
                                    ? new Move.Overlap<>(
                                            List.of(new Lane<>(Via.FIRST, move.calls(), false)),
                                            Optional.of(crash.disruption()))
                                    : new Move.Disrupt<>(crash.disruption()));
                    sequel.play(after, !crash.insideWrite());
                    explorer.end(after);
                    crashes++;
                }
            }
            steps = driver.disk().steps();
        }
        explorer.end(run);
        if (steps == atFirst) {
            throw Undecided.inconclusive(
                    "The store claims POWER_LOSS, but wrote nothing through the Path it was given.");
        }
        trial.tried(Show.count(crashes, "simulated failure") + " in " + Show.count(plan.size(), "call"));
    }

    private void read(Execution<KeyState, ScopedCall, StoreReply> execution, boolean known) {
        execution.readBack(Via.FIRST, true);
        lists().forEach(list -> execution.send(Via.FIRST, list));
    }

    private Stream<ScopedCall> lists() {
        Calls calls = workload.calls();
        return Stream.concat(calls.lists().stream().limit(1), Stream.of(calls.listArtifacts()))
                .filter(list -> ports.contains(list.call().port()));
    }

    /** The second loss comes while the store is still open, so closing cannot make up for a missing sync. */
    private Sequel writing(BiFunction<Set<Port>, Holdings, List<ScopedCall>> next) {
        return (execution, known) -> {
            // A read may mend what the crash left, so a write goes first whenever the state is known without one.
            if (!known) {
                read(execution, false);
            }
            List<Move<ScopedCall>> writes = Move.sends(Via.FIRST, next.apply(ports, new Holdings(execution.states())));
            for (int i = 0; i < writes.size(); i++) {
                execution.play(writes.get(i));
                if ((known && i == 0) || i == writes.size() - 1) {
                    read(execution, true);
                }
            }
            execution.play(new Move.Disrupt<>(DiskCrash.now(Loss.ALL).disruption()));
            read(execution, true);
        };
    }

    /** Closing may vouch for what a killed writer never synced. What a read showed meanwhile is no promise. */
    private void closeAndLoseNames(Execution<KeyState, ScopedCall, StoreReply> execution, boolean known) {
        Stream.concat(
                        execution.firstWrites().stream()
                                .flatMap(write -> write.call().readsAfter().stream()
                                        .map(read -> new ScopedCall(write.scope(), read))),
                        lists())
                .forEach(read -> execution.sendUnjudged(Via.FIRST, read));
        execution.play(new Move.Disrupt<>(Disruption.RESTART));
        // The names alone, so that a mark which the close wrote last, and did not sync, is there.
        execution.play(new Move.Disrupt<>(DiskCrash.now(Loss.NAMES).disruption()));
        read(execution, known);
    }
}
