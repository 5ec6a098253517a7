package dev.turnproof.selftest.runtime;

import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.model.Model;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.runtime.reference.EngineFixture;
import java.util.function.Function;
import java.util.function.Supplier;

/** Opens a faulty engine on a store in memory that outlives its instances. */
final class FaultyEngine implements EngineFixture {
    private final Supplier<? extends Seams> subject;
    private final MemoryStore memory = new MemoryStore();

    FaultyEngine(Supplier<? extends Seams> subject) {
        this.subject = subject;
    }

    @Override
    public Claims claims() {
        return Claims.inProcess();
    }

    @Override
    public Store open(Storage storage) {
        return memory;
    }

    @Override
    public Engine openEngine(Model model, Store store, Function<Model, EngineBuilder> configured) {
        var engine = (SoundEngine) subject.get();
        engine.start(model, store, configured);
        return engine;
    }
}
