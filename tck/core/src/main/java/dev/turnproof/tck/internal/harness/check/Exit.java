package dev.turnproof.tck.internal.harness.check;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Cleans up after a check once: when it is closed, or when the JVM is told to end, as by Ctrl-C. */
final class Exit {
    private final Deque<AutoCloseable> newestFirst = new ArrayDeque<>();
    private final Thread hook = new Thread(this::onExit, "turnproof-exit");
    private volatile boolean exiting;

    Exit() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    synchronized void cleanUpWith(AutoCloseable cleanUp) {
        newestFirst.push(cleanUp);
    }

    /** Never returns once the JVM is ending, since what the cleaning up breaks must not be reported as a finding. */
    void waitIfExiting() {
        while (exiting) {
            LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
        }
    }

    void close() {
        cleanUp();
        Subject.quietly(() -> Runtime.getRuntime().removeShutdownHook(hook));
    }

    private void onExit() {
        exiting = true;
        cleanUp();
    }

    private synchronized void cleanUp() {
        while (!newestFirst.isEmpty()) {
            Subject.quietly(newestFirst.pop());
        }
    }
}
