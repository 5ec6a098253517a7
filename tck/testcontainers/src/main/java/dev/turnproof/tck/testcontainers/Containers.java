package dev.turnproof.tck.testcontainers;

import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Undecided;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.JdbcDatabaseContainer;

/** Keeps the running containers, which the fixture interfaces cannot, and turns their addresses into plain values. */
final class Containers {
    /** Containers are equal by their settings, and two with the same settings are still two. */
    private static final Map<GenericContainer<?>, ContainerBackend> BY_CONTAINER =
            Collections.synchronizedMap(new IdentityHashMap<>());

    private static final Map<Path, ContainerBackend> BY_DIRECTORY = new ConcurrentHashMap<>();

    private Containers() {}

    static Storage start(GenericContainer<?> container, Storage storage) throws InterruptedException {
        if (!DockerClientFactory.instance().isDockerAvailable()) {
            throw new CannotRunException(
                    "The fixture needs a container, and no Docker engine answers. Start one, or set DOCKER_HOST.");
        }
        ContainerBackend backend = BY_CONTAINER.computeIfAbsent(container, ContainerBackend::new);
        backend.join();
        BY_DIRECTORY.put(storage.directory(), backend);
        Storage described = storage.with("host", container.getHost());
        for (int port : container.getExposedPorts()) {
            described = described.with("port." + port, String.valueOf(container.getMappedPort(port)));
        }
        if (!container.getExposedPorts().isEmpty()) {
            described = described.with("port", String.valueOf(container.getFirstMappedPort()));
        }
        return container instanceof JdbcDatabaseContainer<?> database
                ? described
                        .with("url", database.getJdbcUrl())
                        .with("user", database.getUsername())
                        .with("password", database.getPassword())
                : described;
    }

    static void stop(Storage storage) {
        ContainerBackend backend = BY_DIRECTORY.remove(storage.directory());
        if (backend != null) {
            backend.leave();
        }
    }

    static ContainerBackend of(Storage storage) {
        ContainerBackend backend = BY_DIRECTORY.get(storage.directory());
        if (backend == null) {
            throw Undecided.notApplicable("the fixture's provision() started no container for this storage");
        }
        return backend;
    }

    /** The kit blanks a password wherever it occurs in a report, and the default one is the word "test". */
    static String newPassword() {
        return UUID.randomUUID().toString();
    }
}
