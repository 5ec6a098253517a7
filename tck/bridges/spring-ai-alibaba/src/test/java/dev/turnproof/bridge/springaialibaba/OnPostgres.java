package dev.turnproof.bridge.springaialibaba;

import com.alibaba.cloud.ai.graph.checkpoint.BaseCheckpointSaver;
import com.alibaba.cloud.ai.graph.checkpoint.savers.postgresql.PostgresSaver;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The stock saver on a PostgreSQL server that can be killed. It has findings, so it is no test of its own. */
public class OnPostgres implements GraphSaverContract {
    private static final String PORT = "port";

    private @Nullable EmbeddedPostgres server;

    @Override
    public BaseCheckpointSaver saver(Storage storage) {
        return builder(storage).build();
    }

    private static PostgresSaver.Builder builder(Storage storage) {
        return PostgresSaver.builder()
                .host("localhost")
                .port(Integer.parseInt(storage.property(PORT)))
                .user("postgres")
                .password("postgres")
                .database("postgres");
    }

    @Override
    public Claims claims() {
        return Claims.standard().with(Capability.BACKEND_RESTART);
    }

    @Override
    public Storage provision(Storage storage) throws IOException {
        Storage started = storage.with(PORT, String.valueOf(start(storage, 0)));
        builder(started).createTables(true).build();
        return started;
    }

    private int start(Storage storage, int port) throws IOException {
        server = EmbeddedPostgres.builder()
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on")
                .setPGStartupWait(Duration.ofMinutes(1))
                .setDataDirectory(storage.directory().resolve("postgres"))
                .setCleanDataDirectory(false)
                .setPort(port)
                .start();
        return server.getPort();
    }

    /** SIGQUIT ends every process of the server at once, and the next start recovers from the log. */
    @Override
    public void stopBackend(Storage storage) throws Exception {
        Path pidFile = storage.directory().resolve("postgres/postmaster.pid");
        long pid = Long.parseLong(Files.readAllLines(pidFile).get(0));
        new ProcessBuilder("sh", "-c", "kill -QUIT " + pid).start().waitFor();
        while (Files.exists(pidFile)) {
            Thread.sleep(10);
        }
        release(storage);
    }

    @Override
    public void startBackend(Storage storage) throws IOException {
        start(storage, Integer.parseInt(storage.property(PORT)));
    }

    @Override
    public void release(Storage storage) throws IOException {
        if (server != null) {
            server.close();
        }
    }
}
