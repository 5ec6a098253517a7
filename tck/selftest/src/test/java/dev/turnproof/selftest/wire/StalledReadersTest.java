package dev.turnproof.selftest.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.client.EngineClient;
import dev.turnproof.client.internal.Paths;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.server.EngineServer;
import dev.turnproof.server.Tokens;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dturnproof.stalled=300} gives the long version. */
class StalledReadersTest {

    private static final int READERS = Integer.getInteger("turnproof.stalled", 48);
    private static final int CHARACTERS = 4_000_000;

    @Test
    void readersThatTakeNothingOfALargeEventCostNeitherTheHeapNorAnotherReader(@TempDir Path folder)
            throws IOException {
        var stalled = new ArrayList<Socket>();
        try (var server = new Child(folder, "-Xmx256m", "-XX:+ExitOnOutOfMemoryError", LongReplies.class.getName())) {
            URI uri = server.uri();
            EngineClient client = EngineClient.connect(uri, "token");
            RunRef run = client.runs().send(client.sessions().create("large").id(), "go");
            client.runs().follow(run);
            try {
                for (int i = 0; i < READERS; i++) {
                    stalled.add(stall(uri, Paths.events(run) + "?after_seq=1"));
                }
                for (Socket reader : stalled) {
                    assertThat(reader.getInputStream().readNBytes(2_000))
                            .as(server.output())
                            .hasSize(2_000);
                }

                assertThat(client.runs().follow(run).text()).hasSize(CHARACTERS);
                assertThat(server.output()).doesNotContain("OutOfMemoryError");
            } finally {
                for (Socket reader : stalled) {
                    reader.close();
                }
            }
        }
    }

    private static Socket stall(URI server, String path) throws IOException {
        var socket = new Socket();
        socket.setReceiveBufferSize(4096);
        socket.setSoTimeout(120_000);
        socket.connect(new InetSocketAddress(server.getHost(), server.getPort()));
        socket.getOutputStream()
                .write(("GET " + path + " HTTP/1.0\r\nAuthorization: Bearer token\r\n\r\n")
                        .getBytes(StandardCharsets.UTF_8));
        return socket;
    }

    /** A server on the file store, from which each reader decodes its own copy of an event. */
    static final class LongReplies {
        private LongReplies() {}

        public static void main(String[] arguments) {
            Model model = (request, out, cancellation) -> ModelReply.text("x".repeat(CHARACTERS));
            var tokens = Tokens.of(Map.of("token", new Scope("acme")));
            System.out.println(EngineServer.builder(Engine.builder(model).build(), tokens)
                    .start()
                    .uri());
        }
    }
}
