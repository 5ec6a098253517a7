package dev.turnproof.tck.testcontainers;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import org.testcontainers.containers.GenericContainer;

/**
 * A fixture whose storage is a container. It starts before the first rule and stops after the last, and child processes
 * reach that same one. The storage gets the properties {@code host}, {@code port} for the first exposed port and
 * {@code port.N} for each; a JDBC container adds {@code url}, {@code user} and {@code password}.
 *
 * <p>To check that data outlives its backend, the kit kills the container and starts it again, on the same files and
 * ports. It spares a container that was already running, serves another storage, has a tmpfs or removes itself.
 */
public interface OnContainer extends Fixture {
    /** A new container that has not been started. Only the parent process calls this. */
    GenericContainer<?> container();

    /** To add to these, start from {@code OnContainer.super.claims()}. */
    @Override
    default Claims claims() {
        return Claims.standard().with(Capability.BACKEND_RESTART);
    }

    @Override
    default Storage provision(Storage storage) throws Exception {
        return Containers.start(container(), storage);
    }

    @Override
    default void release(Storage storage) throws Exception {
        Containers.stop(storage);
    }

    @Override
    default void stopBackend(Storage storage) throws Exception {
        Containers.of(storage).kill();
    }

    /** Returns when a JDBC container takes a connection, or any other listens on its ports. Override it to wait for more. */
    @Override
    default void startBackend(Storage storage) throws Exception {
        Containers.of(storage).restart();
    }
}
