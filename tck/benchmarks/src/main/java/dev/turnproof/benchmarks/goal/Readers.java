package dev.turnproof.benchmarks.goal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.sse.SseEvent;
import dev.turnproof.api.sse.SseParser;
import dev.turnproof.benchmarks.stage.Node;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Many event streams read by one thread, so that the readers take little of the processor from the server. */
final class Readers implements AutoCloseable {
    private static final Duration SILENCE = Duration.ofMinutes(1);

    record Arrival(long nanos, String data) {}

    private final URI server;
    private final Selector selector = Selector.open();
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
    // Off the heap, since what the readers keep would lengthen the pauses of the server's collector.
    private final ByteBuffer arrivals = ByteBuffer.allocateDirect(128 << 20);
    private int arrived;
    private int open;

    Readers(URI server) throws IOException {
        this.server = server;
    }

    /** HTTP/1.0 has no chunks, and a parser of events skips the header's lines as unknown fields. */
    void follow(RunRef run) throws IOException {
        SocketChannel socket = SocketChannel.open(new InetSocketAddress(server.getHost(), server.getPort()));
        socket.write(
                UTF_8.encode("GET /v1/sessions/" + run.sessionId() + "/runs/" + run.runId() + "/events HTTP/1.0\r\n"
                        + "Host: " + server.getAuthority() + "\r\nAuthorization: Bearer " + Node.TOKEN + "\r\n\r\n"));
        socket.configureBlocking(false).register(selector, SelectionKey.OP_READ, new SseParser(1 << 20));
        open++;
    }

    /** Waits for the first event of every stream. */
    void awaitOpen() throws IOException {
        while (arrived < open) {
            read();
        }
    }

    /** Reads every stream to its end. */
    List<Arrival> drain() throws IOException {
        while (open > 0) {
            read();
        }
        var all = new ArrayList<Arrival>();
        for (arrivals.flip(); arrivals.hasRemaining(); ) {
            long nanos = arrivals.getLong();
            var data = new byte[arrivals.getInt()];
            arrivals.get(data);
            all.add(new Arrival(nanos, new String(data, UTF_8)));
        }
        return all;
    }

    @Override
    public void close() throws IOException {
        for (SelectionKey key : selector.keys()) {
            key.channel().close();
        }
        selector.close();
    }

    private void read() throws IOException {
        if (selector.select(SILENCE.toMillis()) == 0) {
            throw new IOException(open + " streams were silent for a minute");
        }
        for (SelectionKey key : selector.selectedKeys()) {
            if (((SocketChannel) key.channel()).read(buffer.clear()) < 0) {
                key.channel().close();
                open--;
            }
            long now = System.nanoTime();
            for (SseEvent event : ((SseParser) key.attachment()).feed(buffer.flip())) {
                if (!event.type().startsWith("stream.")) {
                    byte[] data = event.data().getBytes(UTF_8);
                    arrivals.putLong(now).putInt(data.length).put(data);
                    arrived++;
                }
            }
        }
        selector.selectedKeys().clear();
    }
}
