package dev.turnproof.engine.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.error.StorageException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Decides what strikes before and after each port call. */
final class Faults {
    enum Kind {
        CRASH,
        /** A storage error, so that the caller cannot know whether the call took effect. Sometimes several in a row. */
        ERROR,
        /** The task, or its whole engine, stands still until its lease has lapsed. */
        LAPSE
    }

    /** How often each site was passed, and which faults struck there. */
    static final class Tally {
        final Map<String, Long> passed = new TreeMap<>();
        final Map<String, Set<Kind>> struck = new TreeMap<>();
        long faults;
    }

    final Set<Kind> injected = EnumSet.noneOf(Kind.class);
    final List<String> steps = new ArrayList<>();
    private final World world;
    private final Tally tally;
    private int oneIn;

    Faults(World world, Tally tally) {
        this.world = world;
        this.tally = tally;
        this.oneIn = List.of(0, 25, 60, 60, 150, 150).get(world.random.nextInt(6));
    }

    void stop() {
        oneIn = 0;
    }

    <T> T around(World.Incarnation process, String call, Supplier<T> port) {
        world.step();
        assertThat(Thread.currentThread().isInterrupted())
                .as("interrupted on entering " + call)
                .isFalse();
        if (process.failingCalls > 0 && oneIn > 0) {
            process.failingCalls--;
            throw new StorageException("still failing");
        }
        strike(process, world.activity() + " before " + call);
        try {
            return port.get();
        } finally {
            // A refusal can be lost on its way back just as a success can.
            strike(process, world.activity() + " after " + call);
            world.step();
        }
    }

    private void strike(World.Incarnation process, String site) {
        steps.add(site);
        if (oneIn == 0) {
            return;
        }
        tally.passed.merge(site, 1L, Long::sum);
        if (world.random.nextInt(oneIn) > 0) {
            return;
        }
        Kind kind = Kind.values()[world.random.nextInt(3)];
        injected.add(kind);
        steps.add("  " + kind + " at " + world.now() + " ms");
        tally.faults++;
        tally.struck.computeIfAbsent(site, unused -> EnumSet.noneOf(Kind.class)).add(kind);
        switch (kind) {
            case CRASH -> {
                process.dead = true;
                throw new Crash();
            }
            case ERROR -> {
                process.failingCalls = world.random.nextInt(4) == 0 ? world.random.nextInt(14) : 0;
                throw new StorageException("injected");
            }
            case LAPSE -> {
                process.frozenUntil = world.random.nextInt(4) == 0 ? 0 : world.now() + 2 * Cluster.LEASE;
                world.sleep(2 * Cluster.LEASE);
            }
        }
    }
}
