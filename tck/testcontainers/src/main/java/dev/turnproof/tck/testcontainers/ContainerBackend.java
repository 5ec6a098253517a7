package dev.turnproof.tck.testcontainers;

import com.github.dockerjava.api.model.HostConfig;
import dev.turnproof.tck.internal.harness.check.Undecided;
import java.sql.SQLException;
import java.util.Map;
import org.testcontainers.containers.ContainerLaunchException;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.JdbcDatabaseContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** One container, and the storages in it. It is killed only if that takes nothing from anybody else. */
final class ContainerBackend {
    private static final int LOG_CHARACTERS = 1_000;

    private final GenericContainer<?> container;
    private int storages;
    private boolean startedHere;
    private boolean killed;

    ContainerBackend(GenericContainer<?> container) {
        this.container = container;
    }

    synchronized void join() throws InterruptedException {
        while (killed) {
            wait();
        }
        if (container.getContainerId() == null) {
            // With reuse, another process could adopt it. Nothing is lost, since it is removed after the last rule.
            container.withReuse(false);
            container.withCreateContainerCmdModifier(FixedPorts::nameIn);
            container.start();
            startedHere = true;
        }
        storages++;
    }

    synchronized void leave() {
        if (--storages == 0 && startedHere) {
            container.stop();
            startedHere = false;
            markUp();
        }
    }

    synchronized void kill() {
        if (!startedHere || storages > 1) {
            throw Undecided.notApplicable("the container has other users, so the kit does not kill it;"
                    + " return a new one that is not started from each call of container()");
        }
        HostConfig host = container.getContainerInfo().getHostConfig();
        Map<String, String> tmpFs = host.getTmpFs();
        if (Boolean.TRUE.equals(host.getAutoRemove()) || (tmpFs != null && !tmpFs.isEmpty())) {
            throw Undecided.notApplicable(
                    "the container has a tmpfs or removes itself, so a kill could take its files along");
        }
        killed = true;
        if (container.isRunning()) {
            // The signal is SIGKILL, for which the engine answers only when the container has exited.
            container
                    .getDockerClient()
                    .killContainerCmd(container.getContainerId())
                    .exec();
        }
    }

    synchronized void restart() {
        try {
            if (!container.isRunning()) {
                container
                        .getDockerClient()
                        .startContainerCmd(container.getContainerId())
                        .exec();
            }
            awaitCalls();
        } catch (SQLException | ContainerLaunchException e) {
            String log = container.getLogs();
            throw new IllegalStateException(
                    "The container did not come back after its kill. If its image cannot start twice, leave"
                            + " BACKEND_RESTART out of claims(). Its log ends:\n"
                            + log.substring(Math.max(0, log.length() - LOG_CHARACTERS)),
                    e);
        } finally {
            markUp();
        }
    }

    /** The container's own way to wait will not do, since it may look for a log line that the first start left. */
    private void awaitCalls() throws SQLException {
        if (container instanceof JdbcDatabaseContainer<?> database) {
            database.createConnection("").close();
        } else {
            Wait.forListeningPort().waitUntilReady(container);
        }
    }

    private void markUp() {
        killed = false;
        notifyAll();
    }
}
