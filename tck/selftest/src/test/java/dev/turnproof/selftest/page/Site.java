package dev.turnproof.selftest.page;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.demo.Demo;
import dev.turnproof.server.EngineServer;
import dev.turnproof.server.Tokens;
import java.util.Map;

/** A real server on loopback, behind a relay that keeps one address through restarts. */
final class Site implements AutoCloseable {
    static final String TOKEN = "a-token-for-the-browser-tests";
    private static final Scope SCOPE = new Scope("browser");

    final Relay relay = new Relay();
    private final EngineBuilder builder;
    private final boolean scripted;
    private Engine engine;
    private EngineServer server;

    Site(EngineBuilder builder, boolean scripted) {
        this.builder = builder;
        this.scripted = scripted;
        engine = builder.build();
        server = serve();
    }

    ScopedEngine engine() {
        return engine.scope(SCOPE);
    }

    /** The engine goes on meanwhile. */
    void restartServer(Runnable meanwhile) {
        server.close();
        meanwhile.run();
        server = serve();
    }

    void restartServerAndEngine() {
        restartServer(() -> {
            engine.close();
            engine = builder.build();
        });
    }

    @Override
    public void close() {
        relay.close();
        server.close();
        engine.close();
    }

    private EngineServer serve() {
        JsonObject demo =
                JsonObject.EMPTY.with("scripted", true).with("suggestions", JsonArray.of(Demo.PROMPTS, Json::of));
        EngineServer started = EngineServer.builder(engine, Tokens.of(Map.of(TOKEN, SCOPE)))
                .info(scripted ? demo : JsonObject.EMPTY)
                .start();
        relay.pointAt(started.uri().getPort());
        return started;
    }
}
