package dev.turnproof.benchmarks.stage;

import dev.turnproof.client.EngineClient;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.server.EngineServer;
import dev.turnproof.server.Tokens;
import java.io.IOException;
import java.util.Map;

/** An engine behind a server on loopback, and a client of it. */
public record Node(Engine engine, EngineServer server, EngineClient client) implements AutoCloseable {
    public static final String TOKEN = Tokens.random();

    public static Node start(EngineBuilder builder) throws IOException {
        Engine engine = builder.build();
        EngineServer server = EngineServer.builder(engine, Tokens.of(Map.of(TOKEN, Site.SCOPE)))
                .port(0)
                .start();
        return new Node(engine, server, EngineClient.connect(server.uri(), TOKEN));
    }

    @Override
    public void close() {
        server.close();
        engine.close();
    }
}
