package dev.turnproof.engine.schedule;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** Every thread, timer and wait of an engine. The engine holds no lock while it calls a store, a model or this. */
public interface Scheduler extends AutoCloseable {
    /** Starts the task without waiting for any other, since tasks block. After {@link #close()} it is dropped. */
    void execute(Runnable task);

    /** The same for a task that loses nothing by letting others start first. */
    default void executeLast(Runnable task) {
        execute(task);
    }

    /** Executes the task after the delay. */
    Timer schedule(Duration delay, Runnable task);

    /** Waits for the latch, and returns whether it opened in time. */
    boolean await(CountDownLatch latch, Duration timeout) throws InterruptedException;

    /** Drops the timers, and waits for the tasks that are running. */
    @Override
    void close();

    /** Daemon threads that are started on demand. */
    static Scheduler threads() {
        return new ThreadScheduler();
    }

    /** A task that has not been executed yet. */
    @FunctionalInterface
    interface Timer {
        void cancel();
    }
}
