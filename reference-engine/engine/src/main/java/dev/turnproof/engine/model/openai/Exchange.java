package dev.turnproof.engine.model.openai;

import dev.turnproof.engine.model.Cancellation;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodySubscribers;
import java.net.http.HttpResponse.ResponseInfo;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP exchange that is read a chunk at a time, with a timeout on every read. The JDK's own request timeout stops
 * counting when the headers arrive.
 */
final class Exchange implements AutoCloseable {
    private sealed interface Signal {}

    private record Head(ResponseInfo info) implements Signal {}

    private record Chunk(List<ByteBuffer> buffers) implements Signal {}

    private record End(@Nullable Throwable error) implements Signal {}

    private final BlockingQueue<Signal> signals = new LinkedBlockingQueue<>();
    private final CompletableFuture<Flow.Subscription> body = new CompletableFuture<>();
    private final Cancellation cancellation;
    private final Cancellation.Registration wakeOnCancel;
    private final CompletableFuture<?> response;
    private boolean complete;

    Exchange(HttpClient client, HttpRequest request, Cancellation cancellation) {
        this.cancellation = cancellation;
        wakeOnCancel = cancellation.onCancel(() -> signals.add(new End(null)));
        response = client.sendAsync(request, info -> {
            signals.add(new Head(info));
            return BodySubscribers.fromSubscriber(new Chunks());
        });
        var unused = response.whenComplete((done, error) -> signals.add(new End(error)));
    }

    ResponseInfo head(Duration timeout) {
        if (take(timeout) instanceof Head head) {
            return head.info();
        }
        throw FailedAttempt.transport("the connection ended without a response");
    }

    /** The next bytes of the body, or {@code null} at its end. */
    @Nullable
    List<ByteBuffer> next(Duration timeout) {
        var unused = body.thenAccept(subscription -> subscription.request(1));
        if (take(timeout) instanceof Chunk chunk) {
            return chunk.buffers();
        }
        complete = true;
        return null;
    }

    private Signal take(Duration timeout) {
        Signal signal;
        try {
            signal = signals.poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
        cancellation.throwIfCancelled();
        if (signal == null) {
            throw FailedAttempt.transport("the provider sent nothing for " + timeout.toMillis() + " ms");
        }
        if (signal instanceof End end && end.error() != null) {
            Throwable error = end.error();
            throw FailedAttempt.transport(
                    "the connection failed: " + (error instanceof CompletionException ? error.getCause() : error));
        }
        return signal;
    }

    /** Drops an unfinished connection, which is what tells a provider to stop generating. */
    @Override
    public void close() {
        wakeOnCancel.close();
        if (!complete) {
            var unused = body.thenAccept(Flow.Subscription::cancel);
            response.cancel(true);
        }
    }

    /** The end of the body is signalled by the response's future instead. */
    private final class Chunks implements Flow.Subscriber<List<ByteBuffer>> {
        @Override
        public void onSubscribe(Flow.Subscription subscription) {
            body.complete(subscription);
        }

        @Override
        public void onNext(List<ByteBuffer> buffers) {
            signals.add(new Chunk(buffers));
        }

        @Override
        public void onError(Throwable error) {}

        @Override
        public void onComplete() {}
    }
}
