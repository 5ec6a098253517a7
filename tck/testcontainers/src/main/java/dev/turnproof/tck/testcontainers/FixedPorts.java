package dev.turnproof.tck.testcontainers;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.Ports;
import java.io.IOException;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Docker picks new host ports each time that a container starts, unless the container names them. */
final class FixedPorts {
    /** Below the ports that systems give to outgoing connections, one of which could take it while the container is down. */
    private static final int FIRST = 20_000;

    private static final int COUNT = 12_000;

    /** In turn, so that a stopped container's port is not given to another. */
    private static final AtomicInteger NEXT =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(COUNT));

    private FixedPorts() {}

    static void nameIn(CreateContainerCmd command) {
        HostConfig host = requireNonNull(command.getHostConfig());
        var fixed = new Ports();
        host.getPortBindings().getBindings().forEach((exposed, bindings) -> {
            for (Ports.Binding binding : bindings) {
                String port = binding.getHostPortSpec();
                boolean any = port == null || port.isEmpty() || port.equals("0");
                fixed.bind(exposed, any ? new Ports.Binding(binding.getHostIp(), String.valueOf(free())) : binding);
            }
        });
        host.withPortBindings(fixed);
    }

    private static int free() {
        return IntStream.generate(() -> FIRST + Math.floorMod(NEXT.getAndIncrement(), COUNT))
                .limit(COUNT)
                .filter(FixedPorts::isFree)
                .findFirst()
                .orElseThrow(
                        () -> new IllegalStateException("no port is free from " + FIRST + " to " + (FIRST + COUNT)));
    }

    private static boolean isFree(int port) {
        try (var socket = new ServerSocket(port)) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
