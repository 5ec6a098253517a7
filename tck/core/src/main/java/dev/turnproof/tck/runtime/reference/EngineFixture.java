package dev.turnproof.tck.runtime.reference;

import dev.turnproof.api.store.Store;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.model.Model;
import dev.turnproof.tck.fixture.StoreFixture;
import java.util.function.Function;

/** A store, and a host's own layer around the reference engine on it. The rules then reach the engine through that layer. */
public interface EngineFixture extends StoreFixture {
    /**
     * With no layer this is {@code configured.apply(model).store(store).build()}.
     *
     * @param store the fixture's store, with any missing ports filled in
     * @param configured gives a builder with the tools, clock and options that the running rule needs
     */
    Engine openEngine(Model model, Store store, Function<Model, EngineBuilder> configured);
}
