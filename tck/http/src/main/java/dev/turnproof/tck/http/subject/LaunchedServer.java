package dev.turnproof.tck.http.subject;

import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.pipe.LaunchedProcess;
import dev.turnproof.tck.internal.runtime.script.ModelVariables;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** One life of a server that a shell command starts. */
final class LaunchedServer {
    private static final Duration POLL = Duration.ofMillis(10);
    private static final Duration TO_LET_GO = Duration.ofSeconds(5);

    private final URI uri;
    private final LaunchedProcess process;

    LaunchedServer(String url, String command, RuntimeSetup setup) throws IOException {
        uri = URI.create(
                url.contains(Deployment.PORT) ? url.replace(Deployment.PORT, String.valueOf(freePort())) : url);
        if (accepts()) {
            throw new CannotRunException("Something already listens at " + uri.getAuthority()
                    + ", so the launched server cannot. Stop it, or put " + Deployment.PORT + " in the URL.");
        }
        var variables = new HashMap<>(ModelVariables.of(setup.modelUrl()));
        variables.put("PORT", String.valueOf(port()));
        long ahead = Duration.between(Instant.now(), setup.clock().instant()).toMillis();
        variables.put("TURNPROOF_CLOCK_AHEAD_MILLIS", String.valueOf(Math.max(0, ahead)));
        process = new LaunchedProcess(
                command.replace(Deployment.PORT, String.valueOf(port())),
                setup.storage().directory(),
                variables);
    }

    URI uri() {
        return uri;
    }

    void awaitConnections(Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!accepts()) {
            Optional<Integer> status = process.failure();
            if (status.isPresent()) {
                throw new CannotRunException("The launch command exited with status " + status.get()
                        + " before its server came up." + describeLog());
            }
            if (System.nanoTime() - deadline > 0) {
                throw new CannotRunException("The launched server accepted no connection at " + uri.getAuthority()
                        + " within " + Show.duration(patience) + ". It must listen on the port in the variable PORT."
                        + describeLog());
            }
            Thread.sleep(POLL.toMillis());
        }
        process.noteDescendants();
    }

    /** Whether the server is gone afterwards. One in a container, for example, outlives the command that started it. */
    boolean end(boolean kills) {
        if (kills) {
            process.kill();
        } else {
            process.stop();
        }
        long deadline = System.nanoTime() + TO_LET_GO.toNanos();
        while (accepts() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(POLL.toNanos());
        }
        return !accepts();
    }

    String describeLog() {
        return process.describeLog();
    }

    boolean accepts() {
        try (var socket = new Socket()) {
            socket.connect(new InetSocketAddress(uri.getHost(), port()), 1_000);
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    private int port() {
        return uri.getPort() >= 0 ? uri.getPort() : "https".equalsIgnoreCase(uri.getScheme()) ? 443 : 80;
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
