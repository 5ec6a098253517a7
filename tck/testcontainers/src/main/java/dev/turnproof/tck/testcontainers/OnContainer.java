package dev.turnproof.tck.testcontainers;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import org.testcontainers.containers.GenericContainer;

/**
 * A fixture whose storage is a container. It starts before the first rule and stops after the last, and child processes
 * reach that same one. The storage gets the properties {@code host}, {@code port} for the first exposed port and
 * {@code port.N} for each; a JDBC container adds {@code url}, {@code user} and {@code password}.
 */
public interface OnContainer extends Fixture {
    /** A new container that has not been started. Only the parent process calls this. */
    GenericContainer<?> container();

    @Override
    default Storage provision(Storage storage) throws Exception {
        return Containers.start(container(), storage);
    }

    @Override
    default void release(Storage storage) throws Exception {
        Containers.stop(storage);
    }
}
