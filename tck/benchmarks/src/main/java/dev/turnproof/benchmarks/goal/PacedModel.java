package dev.turnproof.benchmarks.goal;

import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Streams ten deltas a second, each run at its own phase. A delta is the time at which it was due, so a thread that
 * wakes late counts against the result.
 */
final class PacedModel implements Model {
    static final long PER_SECOND = 10;

    private static final long GAP_NANOS = TimeUnit.SECONDS.toNanos(1) / PER_SECOND;

    private final CompletableFuture<Long> started = new CompletableFuture<>();
    private final Random phases = new Random(1);
    private final Duration length;

    /** @param length runs stream a second longer, so that their endings do not fall in it */
    PacedModel(Duration length) {
        this.length = length.plusSeconds(1);
    }

    /** Lets every run begin, and returns the time. */
    long start() {
        started.complete(System.nanoTime());
        return started.join();
    }

    static LongStream dueTimes(String deltas) {
        return Stream.of(deltas.split(" ")).mapToLong(Long::parseLong);
    }

    @Override
    public ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
        var text = new StringBuilder();
        long start = started.join();
        for (long due = start + phases.nextLong(GAP_NANOS); due < start + length.toNanos(); due += GAP_NANOS) {
            cancellation.sleep(Duration.ofNanos(Math.max(0, due - System.nanoTime())));
            deltas.accept(due + " ");
            text.append(due).append(' ');
        }
        return ModelReply.text(text.toString());
    }
}
