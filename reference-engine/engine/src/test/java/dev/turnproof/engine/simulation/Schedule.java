package dev.turnproof.engine.simulation;

import static dev.turnproof.engine.simulation.Cluster.SCOPE;
import static dev.turnproof.engine.simulation.Cluster.SESSION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.model.ModelReply;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;

/** One seeded story: three clients at one session under faults, then no more faults, then the checks. */
final class Schedule {
    private static final int CLIENTS = 3;
    private static final int ROUNDS_TO_REST = 80;

    private final long seed;
    private final World world;
    private final Faults faults;
    private final Cluster cluster;
    private final Promises promises = new Promises();

    Schedule(long seed, Store store, Faults.Tally tally) {
        this.seed = seed;
        this.world = new World(new Random(new SplittableRandom(seed).nextLong()));
        this.faults = new Faults(world, tally);
        this.cluster = new Cluster(world, faults, store);
    }

    /** Returns each port call and fault in order. */
    List<String> run() {
        List<Throwable> errors = world.run(this::play);
        if (!errors.isEmpty()) {
            List<String> steps = faults.steps;
            throw new AssertionError(
                    "Repeat with -Dsimulation.first=" + seed + " -Dsimulation.schedules=1. Its last steps:\n"
                            + String.join("\n", steps.subList(Math.max(0, steps.size() - 100), steps.size())),
                    errors.get(0));
        }
        return faults.steps;
    }

    private void play() {
        var host = new Client(world, cluster, promises, false);
        while (cluster.ledger.keys.isEmpty()) {
            host.create();
        }
        var finished = new CountDownLatch(CLIENTS);
        for (int i = 0; i < CLIENTS; i++) {
            var client = new Client(world, cluster, promises, i == 0);
            world.spawn(() -> {
                for (int commands = 1 + world.random.nextInt(4); commands > 0; commands--) {
                    client.act();
                }
                finished.countDown();
            });
        }
        // A client may be blocked on a prompt that is queued behind a question, so somebody has to answer.
        for (int round = 0; !world.await(finished, 4 * Cluster.LEASE); round++) {
            assertThat(round).as("rounds with a client still blocked").isLessThan(ROUNDS_TO_REST);
            host.answer();
        }
        for (int answers = world.random.nextInt(3); answers > 0; answers--) {
            world.sleep(Cluster.LEASE / 3);
            host.answer();
        }
        faults.stop();
        comeToRest(host);
        try (Engine reader = Engine.builder((request, deltas, cancellation) -> ModelReply.text("unused"))
                .store(cluster.store)
                .clock(world.clock())
                .build()) {
            ScopedEngine scoped = reader.scope(SCOPE);
            new Checks(cluster, faults, promises, scoped.sessions().require(SESSION), scoped).all();
        }
    }

    private void comeToRest(Client host) {
        for (int round = 0, quiet = 0; quiet < 2; round++) {
            assertThat(round).as("rounds with the session still stuck").isLessThan(ROUNDS_TO_REST);
            world.sleep(3 * Cluster.LEASE);
            Optional<Conversation> session = cluster.call(
                    "read", engine -> engine.scope(SCOPE).sessions().readExisting(SESSION));
            if (session.isEmpty()) {
                host.create();
            } else if (session.get().activeTurn() != null) {
                host.answer();
            }
            quiet = session.filter(idle -> idle.activeTurn() == null
                                    && idle.lease() == null
                                    && idle.queue().isEmpty())
                            .isPresent()
                    ? quiet + 1
                    : 0;
        }
    }
}
