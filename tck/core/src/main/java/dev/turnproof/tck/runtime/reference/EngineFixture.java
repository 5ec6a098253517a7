package dev.turnproof.tck.runtime.reference;

import dev.turnproof.api.store.Store;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.model.Model;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.runtime.engine.EngineRules;
import dev.turnproof.tck.internal.runtime.reference.EngineLayer;
import java.util.function.Function;

/** The reference engine on a store, under the rules that are particular to that engine. */
public interface EngineFixture extends StoreFixture, EngineLayer, EngineRules {
    /**
     * Override it to put a host's own layer around the engine. Every rule then reaches the engine through that layer.
     *
     * @param store the fixture's store, with any missing ports filled in
     * @param configured gives a builder with the tools, clock and options that the running rule needs
     */
    @Override
    default Engine openEngine(Model model, Store store, Function<Model, EngineBuilder> configured) {
        return configured.apply(model).store(store).build();
    }
}
