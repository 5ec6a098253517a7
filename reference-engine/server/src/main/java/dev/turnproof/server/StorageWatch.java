package dev.turnproof.server;

import dev.turnproof.api.id.Scope;
import dev.turnproof.engine.Engine;
import dev.turnproof.server.internal.http.FailureLog;
import dev.turnproof.server.internal.http.Problem;
import dev.turnproof.server.internal.http.ProblemCode;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * Tells storage that is down from a request that is slow. When a request is slow or has failed, it tries one small
 * read, and while storage is down it keeps trying. Storage that serves anybody meanwhile is busy, not down.
 */
final class StorageWatch implements AutoCloseable {

    private static final Scope SCOPE = new Scope("turnproof-readiness");
    private static final long PAUSE_MILLIS = 200;
    private static final long PATIENCE_MILLIS = 3_000;

    /** A read that hangs must not keep the next from finding storage back. */
    private final Semaphore readers = new Semaphore(4);

    private final Engine engine;
    private final FailureLog failures;
    private final BooleanSupplier anySlow;
    private final Runnable whileDown;
    private final Thread thread = daemon(this::watch);
    private final AtomicBoolean suspected = new AtomicBoolean();
    private volatile boolean answered;
    private volatile boolean down;

    StorageWatch(Engine engine, FailureLog failures, BooleanSupplier anySlow, Runnable whileDown) {
        this.engine = engine;
        this.failures = failures;
        this.anySlow = anySlow;
        this.whileDown = whileDown;
    }

    void start() {
        thread.start();
    }

    boolean down() {
        return down;
    }

    void suspect() {
        suspected.set(true);
    }

    void answered() {
        answered = true;
    }

    /** Asks for a session that nobody has, so it writes nothing. */
    void read() {
        var unused = engine.scope(SCOPE).sessions().readExisting("none");
    }

    private void watch() {
        try {
            while (true) {
                Thread.sleep(PAUSE_MILLIS);
                if (suspected.getAndSet(false) || down || anySlow.getAsBoolean()) {
                    answered = false;
                    boolean failing = !readable() && (down || !answered);
                    failures.storageDown(failing);
                    down = failing;
                }
                if (down) {
                    whileDown.run();
                }
            }
        } catch (InterruptedException closed) {
            // The server has stopped.
        }
    }

    private boolean readable() throws InterruptedException {
        if (!readers.tryAcquire()) {
            return false;
        }
        var read = new FutureTask<>(this::tryRead);
        daemon(read).start();
        try {
            return read.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException | ExecutionException e) {
            return false;
        }
    }

    private boolean tryRead() {
        try {
            read();
            return true;
        } catch (RuntimeException e) {
            return failures.note(Problem.of(e)).code() != ProblemCode.STORAGE;
        } finally {
            readers.release();
        }
    }

    private static Thread daemon(Runnable task) {
        var thread = new Thread(task, "turnproof-storage-watch");
        thread.setDaemon(true);
        return thread;
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
