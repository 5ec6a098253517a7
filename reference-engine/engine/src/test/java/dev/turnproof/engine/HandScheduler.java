package dev.turnproof.engine;

import dev.turnproof.engine.schedule.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;

/** Real threads, and timers that fire only when the test says so. */
final class HandScheduler implements Scheduler {
    private final Scheduler threads = Scheduler.threads();
    private final List<Runnable> timers = new CopyOnWriteArrayList<>();
    private volatile Thread hand;

    /** Runs the action, and each task that it starts, to its end on this thread. */
    void byHand(Runnable action) {
        hand = Thread.currentThread();
        try {
            action.run();
        } finally {
            hand = null;
        }
    }

    /** Fires each timer that is set, once, by hand. */
    void fire() {
        List<Runnable> due = List.copyOf(timers);
        timers.removeAll(due);
        byHand(() -> due.forEach(Runnable::run));
    }

    @Override
    public void execute(Runnable task) {
        if (hand == Thread.currentThread()) {
            task.run();
        } else {
            threads.execute(task);
        }
    }

    @Override
    public Timer schedule(Duration delay, Runnable task) {
        timers.add(task);
        return () -> timers.remove(task);
    }

    @Override
    public boolean await(CountDownLatch latch, Duration timeout) throws InterruptedException {
        return threads.await(latch, timeout);
    }

    @Override
    public void close() {
        threads.close();
    }
}
