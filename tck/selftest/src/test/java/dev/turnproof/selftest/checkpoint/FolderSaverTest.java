package dev.turnproof.selftest.checkpoint;

import dev.turnproof.tck.CheckpointContract;
import dev.turnproof.tck.junit.GateDefaults;

/** A correct saver passes every rule, and none is skipped. */
@GateDefaults({"effort=quick", "require=history,scope,revision,durability"})
class FolderSaverTest extends FolderFixture implements CheckpointContract {}
