package dev.turnproof.tck.internal.store.concurrent;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.crash.Ambush;
import dev.turnproof.tck.internal.explorer.race.Together;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.pipe.Pipe;
import dev.turnproof.tck.internal.store.call.Call;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Kills a process in the middle of a write, round after round on the same records. After each kill everything is read,
 * and written on, so that the debris of one round is under the writes of the next.
 */
public final class Crash {
    /** Brings the store to where it can take a write, and returns that write unsent. */
    @FunctionalInterface
    public interface Workload {
        /** @param bytes how large to make it */
        Call next(Stage stage, Lane lane, String sessionId, int bytes);
    }

    private static final int[] SIZES = {300_000, 200, 1_500_000, 200, 20_000};
    private static final int ROUNDS_ON_ONE_ID = 3;
    private static final int TRIES_TO_HIT = 4;
    private static final int BYSTANDERS = 3;
    private static final int MOST_BYSTANDER_WRITES = 60;

    private final Trial trial;
    private final Stage stage;
    private long unanswered;
    private @Nullable Call cutOff;

    public Crash(Trial trial) {
        trial.require(Capability.KILLABLE);
        this.trial = trial;
        this.stage = new Stage(trial);
    }

    public Set<Port> ports() {
        return stage.caller().ports();
    }

    public void check(Port port, Workload workload) {
        stage.caller().require(port);
        check(workload);
    }

    public void check(Workload workload) {
        Rounds rounds = Ambush.rounds(trial);
        var live = new HashSet<String>();
        while (rounds.next()) {
            int episode = rounds.index() / ROUNDS_ON_ONE_ID;
            String id = stage.id("s" + episode);
            int bytes = SIZES[rounds.index() % SIZES.length];
            Lane victim = stage.lane(Via.CHILD, "process " + (rounds.index() + 1), 0);
            Lane survivor = rounds.index() % 2 == 1 && trial.claims().has(Capability.MULTI_PROCESS)
                    ? stage.lane(Via.SECOND, "survivor", 0)
                    : null;
            String witness = stage.id("w" + rounds.index());
            takeOver(victim, witness, rounds.index());
            live.add(witness);
            stage.retire(
                    victim,
                    stage.history().keys().stream()
                            .filter(key -> !live.contains(key.sessionId()))
                            .toList());
            // The ids of this round stay for one more, so that a write that lands late is still explained.
            List<String> others = bystanders(rounds.index());
            live.clear();
            live.add(id);
            live.addAll(others);
            long before = stage.history().unansweredWrites();
            killDuring(workload, victim, id, bytes, others);
            unanswered += stage.history().unansweredWrites() - before;
            if (survivor != null) {
                goOn(workload, survivor, id);
            }
        }
        String last = stage.id("s" + rounds.index() / ROUNDS_ON_ONE_ID);
        stage.caller().instances().restart(trial);
        goOn(workload, stage.lane(Via.FIRST, "reopened", 0), last);
        stage.caller().instances().restart(trial);
        Lane reader = stage.lane(Via.FIRST, "reopened again", 0);
        reader.readBack();
        stage.retire(reader, stage.history().keys());
        trial.tried(
                Show.count(rounds.count(), "kill") + " that left " + Show.count(unanswered, "write") + " unanswered");
    }

    /**
     * Reads everything after a kill, and leaves a record that nothing replaces before the next one. The first write may
     * land behind debris, and be lost only then.
     */
    private void takeOver(Lane lane, String witness, int round) {
        if (cutOff == null) {
            return;
        }
        // A store may repair itself only when it is read, or only when it is written. A caller often retries at once.
        if (round % 4 == 1) {
            lane.send(cutOff);
        } else if (round % 2 == 0) {
            lane.readBack();
        }
        lane.send(stage.firstWrite(cutOff.port(), witness));
        if (round % 2 == 1) {
            lane.readBack();
        }
    }

    private void goOn(Workload workload, Lane lane, String id) {
        lane.readBack();
        lane.send(workload.next(stage, lane, id, 200));
    }

    /** Other writers for the same kill to cut off. A JVM is killed so seldom that each kill must count. */
    private List<String> bystanders(int round) {
        boolean crowded = trial.claims().has(Capability.CONCURRENT)
                && (round % 2 == 1 || !stage.caller().instances().isProcess(Via.FIRST));
        return IntStream.range(0, crowded ? BYSTANDERS : 0)
                .mapToObj(i -> stage.id("b" + round + "-" + i))
                .toList();
    }

    private void killDuring(Workload workload, Lane victim, String id, int bytes, List<String> bystanders) {
        long since = System.currentTimeMillis();
        Call rehearsal = workload.next(stage, victim, id, bytes);
        long start = System.nanoTime();
        victim.send(rehearsal);
        long usual = System.nanoTime() - start;
        stage.history().judge();
        stage.caller().instances().pipe(trial, Via.CHILD).ifPresent(Pipe::noteDescendants);
        var ambush = new Ambush(trial, since);
        var killed = new AtomicBoolean();
        Lane doomed = victim.doomed(killed::get);
        var crowd = bystanders.stream()
                .map(own -> Together.start(() -> {
                    for (int i = 0; i < MOST_BYSTANDER_WRITES && !killed.get(); i++) {
                        doomed.send(workload.next(stage, doomed, own, 2_000));
                    }
                }))
                .toList();
        for (int tries = 1; !killed.get(); tries++) {
            Call write = workload.next(stage, doomed, id, bytes);
            cutOff = write;
            start = System.nanoTime();
            ambush.strike(() -> doomed.send(write), usual, tries < TRIES_TO_HIT, () -> {
                killed.set(true);
                long moment = System.nanoTime();
                stage.caller().instances().kill(Via.CHILD);
                stage.history().addKill(moment);
            });
            usual = Math.min(usual, System.nanoTime() - start);
        }
        crowd.forEach(Together::finish);
    }
}
