package dev.turnproof.engine.schedule;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

final class ThreadScheduler implements Scheduler {
    private static final System.Logger LOG = System.getLogger(ThreadScheduler.class.getName());
    private static final Duration CLOSE_WAIT = Duration.ofSeconds(5);

    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final AtomicInteger started = new AtomicInteger();
    private final RelayPool pool = new RelayPool(this::newThread);
    private final ScheduledThreadPoolExecutor timers =
            new ScheduledThreadPoolExecutor(1, this::newThread, new ThreadPoolExecutor.DiscardPolicy());

    ThreadScheduler() {
        timers.setRemoveOnCancelPolicy(true);
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    @Override
    public void executeLast(Runnable task) {
        pool.executeLast(task);
    }

    @Override
    public Timer schedule(Duration delay, Runnable task) {
        Future<?> timer = timers.schedule(() -> pool.execute(task), delay.toNanos(), TimeUnit.NANOSECONDS);
        return () -> timer.cancel(false);
    }

    @Override
    public boolean await(CountDownLatch latch, Duration timeout) throws InterruptedException {
        return latch.await(timeout.toNanos(), TimeUnit.NANOSECONDS);
    }

    @Override
    public void close() {
        timers.shutdownNow();
        // No interrupt here: it would close the channel or socket of a task that is inside a store.
        pool.close();
        long deadline = System.nanoTime() + CLOSE_WAIT.toNanos();
        try {
            // A task that is still queued may start one more thread, so look again after each.
            for (Thread left = anyLeft(); left != null; left = anyLeft()) {
                if (deadline - System.nanoTime() <= 0) {
                    LOG.log(Level.WARNING, "{0} is still in a tool, model or store after close", left.getName());
                    return;
                }
                TimeUnit.NANOSECONDS.timedJoin(left, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private @Nullable Thread anyLeft() {
        return threads.stream()
                .filter(thread -> thread.isAlive() && thread != Thread.currentThread())
                .findAny()
                .orElse(null);
    }

    private Thread newThread(Runnable work) {
        int number = started.incrementAndGet();
        if (number % 256 == 0) {
            threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
        }
        var thread = new Thread(work, "turnproof-engine-" + number);
        thread.setDaemon(true);
        threads.add(thread);
        return thread;
    }
}
