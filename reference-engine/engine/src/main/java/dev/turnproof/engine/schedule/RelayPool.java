package dev.turnproof.engine.schedule;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Starts every task however many others block, yet calls for only one more thread at a time: the thread that was called
 * calls the next if tasks still wait. Under load, busy threads thus take most tasks without a switch, where the JDK's
 * cached pool would start a thread for each.
 */
final class RelayPool {
    private static final long IDLE_NANOS = Duration.ofSeconds(10).toNanos();

    private final ThreadFactory factory;
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private final Queue<Runnable> lastTasks = new ArrayDeque<>();
    private final Deque<Thread> idle = new ArrayDeque<>();
    private @Nullable Thread called;
    private boolean closed;

    RelayPool(ThreadFactory factory) {
        this.factory = factory;
    }

    void execute(Runnable task) {
        add(tasks, task);
    }

    /** Starts the task when no other kind waits. */
    void executeLast(Runnable task) {
        add(lastTasks, task);
    }

    private void add(Queue<Runnable> queue, Runnable task) {
        Thread next;
        synchronized (this) {
            if (closed) {
                return;
            }
            queue.add(task);
            next = call();
        }
        rouse(next);
    }

    /** Takes no more tasks. Those already taken still run, and no thread is interrupted. */
    synchronized void close() {
        closed = true;
        idle.forEach(LockSupport::unpark);
    }

    private void work() {
        for (Runnable task = take(); task != null; task = take()) {
            task.run();
        }
    }

    /** Waits for a task, or returns none when this thread should end. */
    private @Nullable Runnable take() {
        Thread self = Thread.currentThread();
        long deadline = System.nanoTime() + IDLE_NANOS;
        for (boolean listed = false; ; listed = true) {
            // What a task left behind must not reach the next one, nor cut the wait short.
            Thread.interrupted();
            Runnable task;
            Thread next;
            synchronized (this) {
                if (called == self) {
                    called = null;
                } else if (listed) {
                    idle.removeLastOccurrence(self);
                }
                task = (tasks.isEmpty() ? lastTasks : tasks).poll();
                next = call();
                if (task == null) {
                    if (closed || deadline - System.nanoTime() <= 0) {
                        return null;
                    }
                    idle.push(self);
                }
            }
            if (task != null) {
                rouse(next);
                return task;
            }
            LockSupport.parkNanos(this, deadline - System.nanoTime());
        }
    }

    /** The thread to rouse, if tasks wait and none is on its way. The last to fall idle goes first, so that spare ones expire. */
    private @Nullable Thread call() {
        if (called != null || (tasks.isEmpty() && lastTasks.isEmpty())) {
            return null;
        }
        called = idle.isEmpty() ? factory.newThread(this::work) : idle.pop();
        return called;
    }

    private void rouse(@Nullable Thread thread) {
        if (thread == null) {
            return;
        }
        try {
            if (thread.getState() == Thread.State.NEW) {
                thread.start();
            } else {
                LockSupport.unpark(thread);
            }
        } catch (OutOfMemoryError e) {
            // The system has no thread to spare now. The task stays queued, and the next call may try again.
            synchronized (this) {
                called = null;
            }
            throw e;
        }
    }
}
