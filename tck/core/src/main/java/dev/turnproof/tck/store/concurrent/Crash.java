package dev.turnproof.tck.store.concurrent;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.check.Rounds;
import dev.turnproof.tck.check.Trial;
import dev.turnproof.tck.crash.Ambush;
import dev.turnproof.tck.evidence.Show;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.instance.Via;
import dev.turnproof.tck.pipe.Pipe;
import dev.turnproof.tck.store.call.Call;
import dev.turnproof.tck.store.call.Reply;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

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

    private final Trial trial;
    private final Stage stage;
    private int unanswered;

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
        while (rounds.next()) {
            int episode = rounds.index() / ROUNDS_ON_ONE_ID;
            String id = stage.id("s" + episode);
            int bytes = SIZES[rounds.index() % SIZES.length];
            Lane victim = stage.lane(Via.CHILD, "process " + (rounds.index() + 1), 0);
            Lane survivor = rounds.index() % 2 == 1 && trial.claims().has(Capability.MULTI_PROCESS)
                    ? stage.lane(Via.SECOND, "survivor", 0)
                    : null;
            victim.readBack();
            Set<String> live = Set.of(id, stage.id("s" + (episode - 1)));
            stage.retire(
                    victim,
                    stage.history().keys().stream()
                            .filter(key -> !live.contains(key.sessionId()))
                            .toList());
            killDuring(workload, victim, id, bytes);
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
        trial.tried(Show.count(rounds.count(), "kill") + ", " + unanswered + " with a write unanswered");
    }

    private void goOn(Workload workload, Lane lane, String id) {
        lane.readBack();
        lane.send(workload.next(stage, lane, id, 200));
    }

    private void killDuring(Workload workload, Lane victim, String id, int bytes) {
        long since = System.currentTimeMillis();
        Call rehearsal = workload.next(stage, victim, id, bytes);
        long start = System.nanoTime();
        victim.send(rehearsal);
        long usual = System.nanoTime() - start;
        stage.history().judge();
        stage.caller().instances().pipe(trial, Via.CHILD).ifPresent(Pipe::noteDescendants);
        var ambush = new Ambush(trial, since);
        var killed = new AtomicBoolean();
        for (int tries = 1; !killed.get(); tries++) {
            Call write = workload.next(stage, victim, id, bytes);
            Runnable send = () -> unanswered += victim.send(write, killed::get) instanceof Reply.Failed ? 1 : 0;
            start = System.nanoTime();
            ambush.strike(send, usual, tries < TRIES_TO_HIT, () -> {
                killed.set(true);
                long moment = System.nanoTime();
                stage.caller().instances().kill(Via.CHILD);
                stage.history().addKill(moment);
            });
            usual = Math.min(usual, System.nanoTime() - start);
        }
    }
}
