package dev.turnproof.selftest;

import dev.turnproof.cli.store.MemoryFixture;
import dev.turnproof.tck.StoreContract;

/** The memory store under every rule that does not need durability. */
class MemoryStoreTest extends MemoryFixture implements StoreContract {}
