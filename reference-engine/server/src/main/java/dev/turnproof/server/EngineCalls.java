package dev.turnproof.server;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.Engine;
import dev.turnproof.server.internal.http.Exchange;
import dev.turnproof.server.internal.http.FailureLog;
import dev.turnproof.server.internal.http.Problem;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * Runs the requests that need the engine, on threads of their own, so that the others are answered whatever storage
 * does. While storage is down they all get 503 at once, those in hand included.
 */
final class EngineCalls implements AutoCloseable {

    private static final int THREADS = 200;

    /** A request that has taken this long makes the watch look at storage. It is refused only if that is down. */
    private static final long SLOW_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final QueuedThreadPool threads = new QueuedThreadPool(THREADS, 2);
    private final Map<Exchange, Long> waitingSince = new ConcurrentHashMap<>();
    private final FailureLog failures;
    private final StorageWatch storage;

    EngineCalls(Engine engine, FailureLog failures) {
        this.failures = failures;
        this.storage = new StorageWatch(engine, failures, this::anySlow, this::refuseAll);
        threads.setName("turnproof-request");
        threads.setReservedThreads(0);
        threads.setDaemon(true);
        threads.setStopTimeout(500);
    }

    void start() {
        LifeCycle.start(threads);
        storage.start();
    }

    void submit(Exchange exchange, Runnable action) {
        admit(exchange);
        threads.execute(() -> {
            if (waitingSince.remove(exchange) != null) {
                run(exchange, action);
            }
        });
    }

    /** For work that no client waits for. */
    void execute(Runnable work) {
        threads.execute(() -> {
            try {
                work.run();
            } catch (RuntimeException e) {
                failures.note(Problem.of(e));
            }
        });
    }

    void ready(Exchange exchange) {
        submit(exchange, () -> {
            storage.read();
            exchange.send(HttpStatus.OK_200, JsonObject.EMPTY.with("status", "ok"));
        });
    }

    private void run(Exchange exchange, Runnable action) {
        try {
            // Off the list meanwhile: a slow upload says nothing about storage, and only one thread may read a body.
            exchange.receive();
            admit(exchange);
            action.run();
            storage.answered();
        } catch (Throwable e) {
            if (Problem.of(e).passing()) {
                storage.suspect();
            }
            exchange.refuse(e);
        } finally {
            waitingSince.remove(exchange);
        }
    }

    private void admit(Exchange exchange) {
        if (storage.down()) {
            throw Problem.storageDown();
        }
        waitingSince.put(exchange, System.nanoTime());
    }

    private boolean anySlow() {
        long now = System.nanoTime();
        return waitingSince.values().stream().anyMatch(since -> now - since > SLOW_NANOS);
    }

    private void refuseAll() {
        for (Exchange exchange : List.copyOf(waitingSince.keySet())) {
            if (waitingSince.remove(exchange) != null) {
                exchange.refuse(Problem.storageDown());
            }
        }
    }

    @Override
    public void close() {
        storage.close();
        LifeCycle.stop(threads);
    }
}
