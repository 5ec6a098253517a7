package dev.turnproof.tck.internal.runtime.reference;

import dev.turnproof.api.store.Store;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.model.Model;
import java.util.function.Function;

/** What the rules need of a fixture that wraps the engine. The public fixture extends the rules, so they cannot name it. */
public interface EngineLayer {
    Engine openEngine(Model model, Store store, Function<Model, EngineBuilder> configured);
}
