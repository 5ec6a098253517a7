package dev.turnproof.bridge.matrix.stock;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** The embedded PostgreSQL, with the durability that the product has by default. */
final class PostgresServer implements Killable {
    private final Path directory;
    private EmbeddedPostgres server;

    PostgresServer(Path directory) throws IOException {
        this.directory = directory;
        this.server = launch(0);
    }

    @Override
    public int port() {
        return server.getPort();
    }

    @Override
    public void start() throws IOException {
        server = launch(port());
    }

    private EmbeddedPostgres launch(int port) throws IOException {
        return EmbeddedPostgres.builder()
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on")
                .setPGStartupWait(Duration.ofMinutes(1))
                .setDataDirectory(directory)
                .setCleanDataDirectory(false)
                .setPort(port)
                .start();
    }

    /** SIGQUIT ends every process of the server at once, and the next start recovers from the log. */
    @Override
    public void close() {
        Path pidFile = directory.resolve("postmaster.pid");
        try {
            if (Files.exists(pidFile)) {
                new ProcessBuilder(
                                "sh",
                                "-c",
                                "kill -QUIT "
                                        + Long.parseLong(
                                                Files.readAllLines(pidFile).get(0)))
                        .start()
                        .onExit()
                        .join();
            }
            while (Files.exists(pidFile)) {
                LockSupport.parkNanos(10_000_000);
            }
            server.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
