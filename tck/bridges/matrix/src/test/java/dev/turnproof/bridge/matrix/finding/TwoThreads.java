package dev.turnproof.bridge.matrix.finding;

import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Repeats a two-way race until it has the outcome that is looked for. */
final class TwoThreads {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private TwoThreads() {}

    /** @param round gets a new id each time */
    static boolean eventually(Predicate<String> round) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        return Stream.generate(() -> UUID.randomUUID().toString())
                .takeWhile(id -> System.nanoTime() - deadline < 0)
                .anyMatch(round);
    }

    /** Runs both at once, and returns what either threw, as text. */
    static String race(Runnable one, Runnable other) {
        var start = new Phaser(2);
        Function<Runnable, String> attempt = work -> {
            start.arriveAndAwaitAdvance();
            try {
                work.run();
                return "";
            } catch (RuntimeException e) {
                return e.toString();
            }
        };
        var first = CompletableFuture.supplyAsync(() -> attempt.apply(one));
        return attempt.apply(other) + first.join();
    }
}
