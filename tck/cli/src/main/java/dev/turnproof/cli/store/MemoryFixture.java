package dev.turnproof.cli.store;

import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.fixture.StoreFixture;

/** The store in memory. */
public class MemoryFixture implements StoreFixture {
    @Override
    public Claims claims() {
        return Claims.inMemory();
    }

    @Override
    public Store open(Storage storage) {
        return new MemoryStore();
    }
}
