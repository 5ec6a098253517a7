package dev.turnproof.bridge.matrix.stock;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import org.springframework.util.FileSystemUtils;

/** The databases that the stock stores run on. Each check gets an empty one, with the product's default settings. */
public enum Database {
    H2("H2"),
    POSTGRESQL("PostgreSQL"),
    MARIADB("MariaDB");

    private static final Map<Database, Killable> SERVERS = new ConcurrentHashMap<>();

    private final String product;

    Database(String product) {
        this.product = product;
    }

    public boolean isAvailable() {
        return this != MARIADB || Server.Kind.MARIADB.isAvailable();
    }

    /** One for the whole JVM. H2 has none. */
    public Killable server() {
        return SERVERS.computeIfAbsent(this, Database::launch);
    }

    private Killable launch() {
        try {
            Path directory = Files.createTempDirectory("matrix-" + name());
            if (this == MARIADB) {
                // A server that makes its own files cannot recover from a kill until it has been shut down once.
                new ProcessBuilder(
                                "mariadb-install-db",
                                "--no-defaults",
                                "--skip-test-db",
                                "--user=" + System.getProperty("user.name"),
                                "--datadir=" + directory)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .onExit()
                        .join();
            }
            Killable server =
                    this == POSTGRESQL ? new PostgresServer(directory) : new Server(Server.Kind.MARIADB, directory);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                server.close();
                FileSystemUtils.deleteRecursively(directory.toFile());
            }));
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Makes an empty database, runs the scripts on the class path in it, and gives its URL. */
    public String create(Path directory, String... scripts) {
        String name = "m" + UUID.randomUUID().toString().replace("-", "");
        String url = switch (this) {
            // By default H2 acknowledges a commit up to half a second before it writes it, which is no store's fault.
            case H2 -> "jdbc:h2:file:" + directory.resolve(name) + ";WRITE_DELAY=0";
            case POSTGRESQL ->
                createOn("jdbc:postgresql://127.0.0.1:" + server().port() + "/postgres?user=postgres", name, "");
            case MARIADB ->
                createOn("jdbc:mariadb://127.0.0.1:" + server().port() + "/?user=root", name, " CHARACTER SET utf8mb4");
        };
        var populator = new ResourceDatabasePopulator();
        Stream.of(scripts).map(ClassPathResource::new).forEach(populator::addScript);
        populator.execute(new DriverManagerDataSource(url));
        return url;
    }

    private static String createOn(String server, String name, String options) {
        jdbc(server).execute("CREATE DATABASE " + name + options);
        return server.replaceFirst("(//[^/]+/)[^?]*", "$1" + name);
    }

    /** The product and the version that it reports. */
    public String version(Path directory) throws SQLException {
        try (Connection connection = DriverManager.getConnection(create(directory))) {
            return product + " "
                    + connection.getMetaData().getDatabaseProductVersion().split("[ -]")[0];
        }
    }

    /** Only one process at a time can open an H2 file. */
    Claims claims() {
        Claims claims = Claims.standard().with(Capability.PRIVATE_STORAGE);
        return this == H2 ? claims.without(Capability.MULTI_PROCESS) : claims.with(Capability.BACKEND_RESTART);
    }

    public static JdbcTemplate jdbc(String url) {
        return new JdbcTemplate(new DriverManagerDataSource(url));
    }

    public static HikariDataSource pool(String url) {
        var config = new HikariConfig();
        config.setJdbcUrl(url);
        config.setMinimumIdle(1);
        config.setMaximumPoolSize(5);
        // By default a call waits 30 s while the database is down.
        config.setConnectionTimeout(3_000);
        return new HikariDataSource(config);
    }

    @Override
    public String toString() {
        return product;
    }
}
