package dev.turnproof.tck.internal.harness.check;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Phaser;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Starts work on several threads at the same moment. */
public final class Together {
    private Together() {}

    /** Runs lanes 0 to {@code lanes - 1}, waits for all, and throws what one of them threw. */
    public static void run(int lanes, IntConsumer work) {
        var gate = new Phaser(lanes);
        List<CompletableFuture<Void>> running = IntStream.range(0, lanes)
                .mapToObj(lane -> start(() -> {
                    gate.arriveAndAwaitAdvance();
                    work.accept(lane);
                }))
                .toList();
        finish(CompletableFuture.allOf(running.toArray(CompletableFuture[]::new)));
    }

    /** Runs work on a thread that cannot keep the JVM alive if the subject hangs it. */
    public static CompletableFuture<Void> start(Runnable work) {
        return CompletableFuture.runAsync(work, task -> {
            var thread = new Thread(task, "turnproof-lane");
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** Waits for started work, and throws what it threw. */
    public static void finish(CompletableFuture<Void> work) {
        try {
            work.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the rule was abandoned");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new IllegalStateException(e);
        }
    }
}
