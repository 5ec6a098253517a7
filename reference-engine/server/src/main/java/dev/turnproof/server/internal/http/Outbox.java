package dev.turnproof.server.internal.http;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.zip.CRC32C;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.IteratingNestedCallback;
import org.jspecify.annotations.Nullable;

/**
 * The large answers that clients have yet to take, within a budget of bytes. Equal ones share one copy. Past the
 * budget, the client that has taken nothing for longest loses its connection, and resumes like any other.
 */
public final class Outbox {

    /** The JDK copies all that a write offers into a native buffer, which each thread then keeps. */
    private static final int SLICE = 128 << 10;

    /** Less than this is not worth counting: the number of connections bounds it. */
    private static final int COUNTED = 16 << 10;

    private final long budget;
    private final Map<Content, Content> contents = new HashMap<>();
    private final Set<Parcel> byProgress = new LinkedHashSet<>();
    private long held;

    Outbox(long budget) {
        this.budget = budget;
    }

    /** The bytes count from now until they are written or dropped. */
    Parcel hold(Exchange exchange, byte[] bytes) {
        if (bytes.length < COUNTED) {
            return new Parcel(exchange, bytes, null);
        }
        var offered = new Content(bytes);
        var evicted = new ArrayList<Parcel>();
        Parcel parcel;
        synchronized (this) {
            Content content = contents.computeIfAbsent(offered, Function.identity());
            if (content.holders++ == 0) {
                held += bytes.length;
                for (Parcel stalled : List.copyOf(held > budget ? byProgress : Set.of())) {
                    if (held > budget && !stalled.exchange.equals(exchange)) {
                        stalled.drop();
                        evicted.add(stalled);
                    }
                }
            }
            parcel = new Parcel(exchange, content.bytes, content);
            byProgress.add(parcel);
        }
        // Closing runs the callbacks of that client's stream, and the caller may hold the lock of its own.
        evicted.forEach(
                stalled -> exchange.request.getComponents().getExecutor().execute(stalled::disconnect));
        return parcel;
    }

    /** One client's claim on some bytes. */
    final class Parcel {
        private final Exchange exchange;
        private final byte[] bytes;
        private final @Nullable Content content;

        private Parcel(Exchange exchange, byte[] bytes, @Nullable Content content) {
            this.exchange = exchange;
            this.bytes = bytes;
            this.content = content;
        }

        void write(boolean last, Callback written) {
            if (content == null) {
                exchange.response.write(last, ByteBuffer.wrap(bytes), written);
                return;
            }
            new IteratingNestedCallback(Callback.from(this::drop, written)) {
                private int from;

                @Override
                protected Action process() {
                    if (from == bytes.length) {
                        return Action.SUCCEEDED;
                    }
                    progress();
                    var slice = ByteBuffer.wrap(bytes, from, Math.min(SLICE, bytes.length - from));
                    from = slice.limit();
                    exchange.response.write(last && from == bytes.length, slice, this);
                    return Action.SCHEDULED;
                }
            }.iterate();
        }

        void drop() {
            synchronized (Outbox.this) {
                if (content != null && byProgress.remove(this) && --content.holders == 0) {
                    contents.remove(content);
                    held -= bytes.length;
                }
            }
        }

        private void progress() {
            synchronized (Outbox.this) {
                if (byProgress.remove(this)) {
                    byProgress.add(this);
                }
            }
        }

        private void disconnect() {
            exchange.request
                    .getConnectionMetaData()
                    .getConnection()
                    .getEndPoint()
                    .close(new EofException("too slow"));
        }
    }

    private static final class Content {
        private final byte[] bytes;
        private final int hash;
        private int holders;

        Content(byte[] bytes) {
            var checksum = new CRC32C();
            checksum.update(bytes);
            this.bytes = bytes;
            this.hash = (int) checksum.getValue();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Content content && Arrays.equals(bytes, content.bytes);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
