package dev.turnproof.client.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A response that is read piece by piece, with a limit on silence, which {@link HttpClient} lacks for a body. */
public final class Incoming implements AutoCloseable {

    /** Lets the connection be read while the caller works on a piece. */
    private static final int PIECES_AHEAD = 8;

    /** Bytes, or with none the end: a clean one unless there is a failure. */
    private record Arrival(
            @Nullable List<ByteBuffer> buffers, @Nullable Throwable failure) {}

    private final HttpResponse<?> response;
    private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
    private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();

    private Incoming(HttpResponse<?> response) {
        this.response = response;
    }

    /** Returns once the headers have come. */
    public static Incoming of(HttpClient http, HttpRequest request) throws IOException, InterruptedException {
        var response = http.send(request, HttpResponse.BodyHandlers.ofPublisher());
        var incoming = new Incoming(response);
        response.body().subscribe(incoming.new Receiver());
        return incoming;
    }

    public int status() {
        return response.statusCode();
    }

    public HttpHeaders headers() {
        return response.headers();
    }

    /**
     * The next bytes, or {@code null} at the end of the body.
     *
     * @throws HttpTimeoutException if nothing comes for that long; reading may go on afterwards
     */
    public byte @Nullable [] next(Duration silence) throws IOException, InterruptedException {
        List<ByteBuffer> buffers = take(silence);
        return buffers == null ? null : join(buffers);
    }

    /** The rest of the body. */
    public byte[] rest(Duration silence) throws IOException, InterruptedException {
        var unused = subscription.thenAccept(source -> source.request(Long.MAX_VALUE));
        var body = new ArrayList<ByteBuffer>();
        for (List<ByteBuffer> buffers = take(silence); buffers != null; buffers = take(silence)) {
            body.addAll(buffers);
        }
        return join(body);
    }

    /** The rest of the body, to be read while it arrives. An interrupt fails the read, and stays set. */
    public InputStream stream(Duration silence) {
        var unused = subscription.thenAccept(source -> source.request(Long.MAX_VALUE));
        return new InputStream() {
            private final Queue<ByteBuffer> unread = new ArrayDeque<>();

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                while (unread.isEmpty() || !unread.element().hasRemaining()) {
                    if (unread.poll() == null && !fill()) {
                        return -1;
                    }
                }
                int count = Math.min(length, unread.element().remaining());
                unread.element().get(into, offset, count);
                return count;
            }

            private boolean fill() throws IOException {
                try {
                    List<ByteBuffer> buffers = take(silence);
                    unread.addAll(buffers == null ? List.of() : buffers);
                    return buffers != null;
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new InterruptedIOException();
                }
            }
        };
    }

    private @Nullable List<ByteBuffer> take(Duration silence) throws IOException, InterruptedException {
        Arrival arrival = arrivals.poll(silence.toNanos(), TimeUnit.NANOSECONDS);
        if (arrival == null) {
            throw new HttpTimeoutException("the server sent nothing for " + silence.toMillis() + " ms");
        }
        List<ByteBuffer> buffers = arrival.buffers();
        if (buffers == null) {
            arrivals.add(arrival);
            if (arrival.failure() != null) {
                throw new IOException("the connection broke", arrival.failure());
            }
            return null;
        }
        subscription.join().request(1);
        return buffers;
    }

    private static byte[] join(List<ByteBuffer> buffers) {
        var bytes = ByteBuffer.allocate(
                buffers.stream().mapToInt(ByteBuffer::remaining).sum());
        buffers.forEach(bytes::put);
        return bytes.array();
    }

    /** Drops the connection, unless the body has been read to its end. */
    @Override
    public void close() {
        var unused = subscription.thenAccept(Flow.Subscription::cancel);
    }

    private final class Receiver implements Flow.Subscriber<List<ByteBuffer>> {
        @Override
        public void onSubscribe(Flow.Subscription given) {
            subscription.complete(given);
            given.request(PIECES_AHEAD);
        }

        @Override
        public void onNext(List<ByteBuffer> buffers) {
            arrivals.add(new Arrival(buffers, null));
        }

        @Override
        public void onError(Throwable failure) {
            arrivals.add(new Arrival(null, failure));
        }

        @Override
        public void onComplete() {
            arrivals.add(new Arrival(null, null));
        }
    }
}
