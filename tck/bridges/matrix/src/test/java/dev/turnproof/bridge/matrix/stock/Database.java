package dev.turnproof.bridge.matrix.stock;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/** The databases that the stock stores run on. Each check gets an empty one, with the product's default settings. */
public enum Database {
    H2("H2"),
    POSTGRESQL("PostgreSQL"),
    MARIADB("MariaDB");

    private static final String MARIADB_URL = "TURNPROOF_TEST_MARIADB_URL";

    /** One server for the whole run, which its own shutdown hook stops. */
    private static final class Postgres {
        static final String URL = start();

        private static String start() {
            try {
                return EmbeddedPostgres.builder()
                        .setServerConfig("fsync", "on")
                        .setServerConfig("synchronous_commit", "on")
                        .setPGStartupWait(Duration.ofMinutes(1))
                        .start()
                        .getJdbcUrl("postgres", "postgres");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private final String product;

    Database(String product) {
        this.product = product;
    }

    public boolean isAvailable() {
        return this != MARIADB || System.getenv(MARIADB_URL) != null;
    }

    /** Makes an empty database, runs the scripts on the class path in it, and gives its URL. */
    public String create(Path directory, String... scripts) {
        String name = "m" + UUID.randomUUID().toString().replace("-", "");
        String url = switch (this) {
            // By default H2 acknowledges a commit up to half a second before it writes it, which is no store's fault.
            case H2 -> "jdbc:h2:file:" + directory.resolve(name) + ";WRITE_DELAY=0";
            case POSTGRESQL -> createOn(Postgres.URL, name, "");
            case MARIADB -> createOn(System.getenv(MARIADB_URL), name, " CHARACTER SET utf8mb4");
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
        return this == H2 ? claims.without(Capability.MULTI_PROCESS) : claims;
    }

    public static JdbcTemplate jdbc(String url) {
        return new JdbcTemplate(new DriverManagerDataSource(url));
    }

    public static HikariDataSource pool(String url) {
        var config = new HikariConfig();
        config.setJdbcUrl(url);
        config.setMinimumIdle(1);
        config.setMaximumPoolSize(5);
        return new HikariDataSource(config);
    }

    @Override
    public String toString() {
        return product;
    }
}
