package dev.turnproof.engine.model;

import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** A language model. Calls block and are thread-safe. */
@FunctionalInterface
public interface Model {
    int DEFAULT_CONTEXT_WINDOW = 128_000;

    /**
     * Streams one reply. Each piece of its text goes to {@code deltas} on the calling thread, and the pieces joined are
     * the reply's text. Whatever {@code deltas} throws ends the call and reaches the caller as it is.
     *
     * @throws ModelException if no reply with a finish reason arrived
     * @throws CancellationException soon after {@code cancellation} is cancelled
     */
    ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation);

    /** How many tokens a request and its reply may have together. */
    default int contextWindow(String modelName) {
        return DEFAULT_CONTEXT_WINDOW;
    }
}
