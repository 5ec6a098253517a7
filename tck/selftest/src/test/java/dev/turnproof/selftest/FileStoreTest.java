package dev.turnproof.selftest;

import dev.turnproof.cli.store.FileFixture;
import dev.turnproof.tck.PowerLossContract;
import dev.turnproof.tck.junit.GateDefaults;
import dev.turnproof.tck.runtime.reference.EngineFixture;

/** The file store, and the engine on top of it, under every rule. CI also runs them at standard effort. */
@GateDefaults("effort=quick")
class FileStoreTest extends FileFixture implements PowerLossContract, EngineFixture {}
