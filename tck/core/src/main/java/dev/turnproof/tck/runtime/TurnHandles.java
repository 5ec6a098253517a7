package dev.turnproof.tck.runtime;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * For a framework in which only the caller of a turn can cancel it, through what it got back: a subscription, a future or
 * a generator. It remembers that handle for each session, and orders nothing.
 */
public final class TurnHandles {
    private final Map<List<Object>, Runnable> cancels = new ConcurrentHashMap<>();

    /**
     * Runs a turn and waits for its end.
     *
     * @param start begins the turn without waiting, has it complete the future, and returns what stops it
     */
    public TurnEnd await(Scope scope, String sessionId, Function<CompletableFuture<TurnEnd>, Runnable> start) {
        var end = new CompletableFuture<TurnEnd>();
        var stop = new CompletableFuture<Runnable>();
        Runnable cancel = () -> {
            stop.join().run();
            end.complete(TurnEnd.of(Outcome.CANCELLED));
        };
        List<Object> session = List.of(scope, sessionId);
        // Before the start, because the model may be called before the handle is back.
        cancels.put(session, cancel);
        try {
            stop.complete(start.apply(end));
            return end.join();
        } finally {
            stop.complete(() -> {});
            cancels.remove(session, cancel);
        }
    }

    /** @throws IllegalStateException if no turn of the session runs in this instance */
    public void cancel(Scope scope, String sessionId) {
        Optional.ofNullable(cancels.get(List.of(scope, sessionId)))
                .orElseThrow(() -> new IllegalStateException("no turn of this session runs here"))
                .run();
    }
}
