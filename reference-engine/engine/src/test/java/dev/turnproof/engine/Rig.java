package dev.turnproof.engine;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.engine.tool.Tool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** Engines on one store, closed after each test. */
@Timeout(60)
abstract class Rig {
    static final Scope SCOPE = new Scope("acme");
    static final String ID = "s";
    static final Duration NEVER = Duration.ofHours(1);

    final MemoryStore store = new MemoryStore();
    final Puppet model = new Puppet();
    private final List<Engine> engines = new ArrayList<>();

    @AfterEach
    void closeEngines() {
        engines.forEach(Engine::close);
    }

    EngineBuilder builder() {
        return Engine.builder(model)
                .store(store)
                .pollInterval(Duration.ofMillis(50))
                .leaseDuration(NEVER);
    }

    /** Starts the engine, and makes sure that the session {@link #ID} exists. */
    ScopedEngine start(EngineBuilder builder) {
        Engine engine = builder.build();
        engines.add(engine);
        ScopedEngine scoped = engine.scope(SCOPE);
        scoped.sessions().read(ID);
        return scoped;
    }

    static Tool tool(String name, Tool.Body body) {
        return Tool.of(name, "", JsonObject.EMPTY, body);
    }

    static List<String> types(ScopedEngine engine, RunRef run) {
        return engine.runs().events(run, 0, 1000).events().stream()
                .map(RunEvent::type)
                .toList();
    }

    static EngineException refusal(Runnable command) {
        return catchThrowableOfType(EngineException.class, command::run);
    }
}
