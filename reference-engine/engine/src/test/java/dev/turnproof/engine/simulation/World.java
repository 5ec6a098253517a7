package dev.turnproof.engine.simulation;

import dev.turnproof.engine.schedule.Scheduler;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Virtual time and threads. Tasks have real threads, but only one runs at a time and a seeded choice says which, so a
 * schedule repeats exactly and never sleeps.
 */
final class World {
    /** One life of one engine. */
    static final class Incarnation {
        boolean dead;
        long frozenUntil;
        int failingCalls;
    }

    private static final class Task {
        final Runnable body;
        final Semaphore baton = new Semaphore(0);
        Incarnation process;
        CountDownLatch latch;
        long wakeAt;
        boolean started;
        String activity = "background";

        Task(Incarnation process, long wakeAt, Runnable body) {
            this.process = process;
            this.wakeAt = wakeAt;
            this.body = body;
        }
    }

    private static final ExecutorService THREADS = Executors.newCachedThreadPool(work -> {
        var thread = new Thread(work, "simulation");
        thread.setDaemon(true);
        return thread;
    });
    private static final int MOST_STEPS = 200_000;

    final Random random;
    final Incarnation outside = new Incarnation();
    private final int switchPercent;
    private final List<Task> tasks = new ArrayList<>();
    private final List<Throwable> errors = new ArrayList<>();
    private final Semaphore finished = new Semaphore(0);
    private Task current;
    private long now;
    private int steps;
    private boolean over;

    World(Random random) {
        this.random = random;
        this.switchPercent = List.of(2, 10, 35).get(random.nextInt(3));
    }

    /** Runs the main task, kills what is left after it, and returns whatever any task threw. */
    List<Throwable> run(Runnable main) {
        spawn(() -> {
            try {
                main.run();
            } finally {
                over = true;
            }
        });
        resume(pick());
        finished.acquireUninterruptibly();
        return errors;
    }

    long now() {
        return now;
    }

    void spawn(Runnable body) {
        tasks.add(new Task(outside, now, body));
    }

    Incarnation process() {
        return current.process;
    }

    /** What the running task is doing, for the tally of where faults struck. */
    String activity() {
        return current.activity;
    }

    /** Makes the running task part of that process for a while, as a call into its engine is. */
    <T> T within(Incarnation process, String activity, Supplier<T> call) {
        Task task = current;
        task.process = process;
        task.activity = activity;
        try {
            return call.get();
        } finally {
            task.process = outside;
        }
    }

    /** A point at which another task may run. */
    void step() {
        if (random.nextInt(100) < switchPercent || current.process.frozenUntil > now) {
            sleep(0);
        }
        requireAlive();
    }

    void sleep(long millis) {
        await(null, millis);
    }

    boolean await(CountDownLatch latch, long millis) {
        requireAlive();
        Task task = current;
        task.latch = latch;
        task.wakeAt = now + millis;
        Task next = pick();
        if (next != task) {
            resume(next);
            task.baton.acquireUninterruptibly();
        }
        requireAlive();
        return latch != null && latch.getCount() == 0;
    }

    Clock clock() {
        InstantSource source = () -> Instant.ofEpochMilli(1_800_000_000_000L + now);
        return source.withZone(ZoneOffset.UTC);
    }

    Scheduler scheduler(Incarnation process) {
        return new Scheduler() {
            @Override
            public void execute(Runnable body) {
                schedule(Duration.ZERO, body);
            }

            @Override
            public Timer schedule(Duration delay, Runnable body) {
                var task = new Task(process, now + delay.toMillis(), body);
                tasks.add(task);
                return () -> tasks.removeIf(other -> other == task && !task.started);
            }

            @Override
            public boolean await(CountDownLatch latch, Duration timeout) {
                return World.this.await(latch, timeout.toMillis());
            }

            @Override
            public void close() {}
        };
    }

    private void requireAlive() {
        if (++steps == MOST_STEPS) {
            errors.add(new AssertionError("no rest after " + MOST_STEPS + " steps"));
            over = true;
        }
        if (over || current.process.dead) {
            throw new Crash();
        }
    }

    /** Chooses among the tasks that can run soonest, and moves time there. */
    private Task pick() {
        tasks.removeIf(task -> !task.started && (over || task.process.dead));
        now = Math.max(now, tasks.stream().mapToLong(this::readyAt).min().orElse(now));
        List<Task> ready = tasks.stream().filter(task -> readyAt(task) <= now).toList();
        current = ready.isEmpty() ? null : ready.get(random.nextInt(ready.size()));
        return current;
    }

    private long readyAt(Task task) {
        if (over || task.process.dead) {
            return now;
        }
        boolean open = task.latch != null && task.latch.getCount() == 0;
        return Math.max(task.process.frozenUntil, open ? now : task.wakeAt);
    }

    private void resume(Task task) {
        if (task == null) {
            finished.release();
        } else if (task.started) {
            task.baton.release();
        } else {
            THREADS.execute(() -> carry(task));
        }
    }

    /** Runs new tasks one after another on this thread, which saves most switches. */
    private void carry(Task first) {
        Task task = first;
        for (; task != null && !task.started; task = pick()) {
            task.started = true;
            try {
                task.body.run();
            } catch (Crash e) {
                // Its engine is gone.
            } catch (Throwable e) {
                errors.add(e);
            }
            tasks.remove(task);
        }
        resume(task);
    }
}
