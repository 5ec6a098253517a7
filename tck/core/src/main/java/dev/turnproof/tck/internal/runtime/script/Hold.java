package dev.turnproof.tck.internal.runtime.script;

import dev.turnproof.engine.model.Cancellation;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** A point in a reply or a tool at which every caller waits until it is released. */
public final class Hold {
    private final CompletableFuture<Boolean> reached = new CompletableFuture<>();
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private final CompletableFuture<Boolean> abandoned = new CompletableFuture<>();

    /** Completes when the first caller arrives. */
    public CompletableFuture<?> reached() {
        return reached.copy();
    }

    /** Completes when a waiting caller is cancelled, is interrupted or hangs up. */
    public CompletableFuture<?> abandoned() {
        return abandoned.copy();
    }

    /** Lets the waiting callers and all later ones through. */
    public void release() {
        released.complete(true);
    }

    /** Waits for the release alone, whatever is cancelled or interrupted. */
    void passRegardless() {
        reached.complete(true);
        released.join();
    }

    /** @throws CancellationException if the caller gives up first */
    public void pass(Cancellation cancellation) {
        CompletableFuture<Boolean> through = released.copy();
        try (var unused = cancellation.onCancel(() -> through.complete(false))) {
            reached.complete(true);
            if (through.get()) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
        abandoned.complete(true);
        throw new CancellationException();
    }
}
