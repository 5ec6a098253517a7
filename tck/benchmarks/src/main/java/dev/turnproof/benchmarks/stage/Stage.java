package dev.turnproof.benchmarks.stage;

import static java.util.Objects.requireNonNull;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.UUID;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.FileSystemUtils;

/** A run's temporary folder and database servers. */
public final class Stage implements AutoCloseable {
    private static final @Nullable String MARIADB = System.getenv("TURNPROOF_TEST_MARIADB_URL");

    private final Path folder;
    private @Nullable EmbeddedPostgres postgres;

    /** @param parent on the disk to measure, which a system's temporary folder may not be */
    public Stage(Path parent) throws IOException {
        folder = Files.createTempDirectory(Files.createDirectories(parent), "turnproof-benchmarks")
                .toAbsolutePath();
    }

    public static boolean offers(Backend backend) {
        return backend != Backend.MARIADB || MARIADB != null;
    }

    public Site site(Backend backend) throws IOException {
        Path own = Files.createTempDirectory(folder, backend.word());
        String name = "bench_" + UUID.randomUUID().toString().substring(0, 8);
        Runnable delete = () -> FileSystemUtils.deleteRecursively(own.toFile());
        return switch (backend) {
            case MEMORY -> new Site(backend, own, "memory:", delete);
            case FILE -> new Site(backend, own, "file:" + own.resolve("store"), delete);
            case SQLITE, H2 -> new Site(backend, own, "jdbc:" + backend.word() + ":" + own.resolve("store"), delete);
            case POSTGRESQL, MARIADB -> {
                String server = backend == Backend.MARIADB
                        ? requireNonNull(MARIADB)
                        : postgres().getJdbcUrl("postgres", "postgres");
                execute(server, "CREATE DATABASE " + name);
                yield new Site(backend, own, server.replaceFirst("/\\w+\\?", "/" + name + "?"), () -> {
                    execute(server, "DROP DATABASE " + name);
                    delete.run();
                });
            }
        };
    }

    @Override
    public void close() throws IOException {
        if (postgres != null) {
            postgres.close();
        }
        FileSystemUtils.deleteRecursively(folder);
    }

    static void execute(String url, String sql) {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(sql + " failed", e);
        }
    }

    private EmbeddedPostgres postgres() throws IOException {
        if (postgres == null) {
            postgres = EmbeddedPostgres.builder()
                    .setServerConfig("fsync", "on")
                    .setServerConfig("synchronous_commit", "on")
                    .setPGStartupWait(Duration.ofMinutes(1))
                    .start();
            requireDurable(postgres.getPostgresDatabase());
        }
        return postgres;
    }

    /** The embedded server is started with syncing off, and only our settings turn it on again. */
    private static void requireDurable(DataSource server) {
        String settings = JdbcClient.create(server)
                .sql("SELECT current_setting('fsync') || ' ' || current_setting('synchronous_commit')")
                .query(String.class)
                .single();
        if (!settings.equals("on on")) {
            throw new IllegalStateException("PostgreSQL's fsync and synchronous_commit are " + settings);
        }
    }
}
