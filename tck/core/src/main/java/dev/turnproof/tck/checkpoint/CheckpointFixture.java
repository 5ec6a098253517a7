package dev.turnproof.tck.checkpoint;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;

/** Plugs in a checkpoint saver. */
public interface CheckpointFixture extends Fixture {
    /** Opens a saver on the storage. The kit calls it for each instance that it needs, and closes each. */
    CheckpointSaver checkpoints(Storage storage) throws Exception;

    /** Whether one thread id in two scopes names two threads. */
    default boolean hasTenants() {
        return false;
    }
}
