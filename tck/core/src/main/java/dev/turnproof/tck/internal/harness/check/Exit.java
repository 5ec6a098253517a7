package dev.turnproof.tck.internal.harness.check;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Cleans up after a check once: when it is closed, or when the JVM is told to end, as by Ctrl-C. */
final class Exit {
    interface Work<T, E extends Exception> {
        T run() throws E;
    }

    private final ReentrantLock busy = new ReentrantLock();
    private final Deque<AutoCloseable> newestFirst = new ArrayDeque<>();
    private final Thread hook = new Thread(this::onExit, "turnproof-exit");
    private volatile boolean exiting;
    private volatile long graceSeconds = 30;

    Exit() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    synchronized void cleanUpWith(AutoCloseable cleanUp) {
        newestFirst.push(cleanUp);
    }

    /**
     * Work that removes what it has made, as a rule does, gets time to end before the cleaning up. Cut short, it would
     * leave its sessions in somebody's database.
     */
    <T, E extends Exception> T busyWith(Work<T, E> work) throws E {
        busy.lock();
        try {
            if (!exiting) {
                return work.run();
            }
        } finally {
            busy.unlock();
            waitIfExiting();
        }
        throw new IllegalStateException("the JVM is ending");
    }

    /** For storage that is removed as a whole. */
    void needsNoGrace() {
        graceSeconds = 0;
    }

    /** Never returns once the JVM is ending, since what the cleaning up breaks must not be reported as a finding. */
    private void waitIfExiting() {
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
        Subject.quietly(() -> {
            if (busy.tryLock(graceSeconds, TimeUnit.SECONDS)) {
                busy.unlock();
            }
        });
        cleanUp();
    }

    private synchronized void cleanUp() {
        while (!newestFirst.isEmpty()) {
            Subject.quietly(newestFirst.pop());
        }
    }
}
