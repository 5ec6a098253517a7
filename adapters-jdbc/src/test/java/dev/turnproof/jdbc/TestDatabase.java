package dev.turnproof.jdbc;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.testcontainers.OnContainer;
import dev.turnproof.tck.testcontainers.OnMariaDb;
import dev.turnproof.tck.testcontainers.OnPostgres;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import org.testcontainers.DockerClientFactory;

/** The databases under test. A server starts at first use and serves every test, each with tables of its own. */
public enum TestDatabase {
    POSTGRESQL {
        @Override
        String startServer() throws Exception {
            return hasDocker()
                    ? inContainer(new OnPostgres() {})
                    : embeddedPostgres().start().getJdbcUrl("postgres", "postgres");
        }
    },
    MARIADB {
        @Override
        boolean isAvailable() {
            return System.getenv(MARIADB_URL) != null || hasDocker();
        }

        @Override
        String startServer() throws Exception {
            String given = System.getenv(MARIADB_URL);
            return given != null ? given : inContainer(new OnMariaDb() {});
        }
    },
    SQLITE {
        @Override
        String url(Path directory) {
            // The kept data has literals longer than the driver allows by default.
            return "jdbc:sqlite:" + directory.resolve("store.db") + "?limit_sql_length=9000000";
        }
    },
    H2 {
        @Override
        String url(Path directory) {
            // Recovery is hardest after H2 has reused space, which by default it does only after 45 s.
            return "jdbc:h2:" + directory.resolve("store") + ";RETENTION_TIME=300";
        }
    };

    /** It may also name a MySQL server. */
    static final String MARIADB_URL = "TURNPROOF_TEST_MARIADB_URL";

    private static final Map<TestDatabase, String> SERVERS = new EnumMap<>(TestDatabase.class);

    /** Embedded PostgreSQL trades durability for speed unless it is told otherwise. */
    public static EmbeddedPostgres.Builder embeddedPostgres() {
        return EmbeddedPostgres.builder()
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on")
                .setPGStartupWait(Duration.ofMinutes(1));
    }

    boolean isAvailable() {
        return true;
    }

    void skipIfUnavailable() {
        assumeTrue(isAvailable(), () -> this + " needs Docker or " + MARIADB_URL + ", which .ci/mariadb sets");
    }

    String url(Path directory) throws Exception {
        skipIfUnavailable();
        synchronized (SERVERS) {
            if (!SERVERS.containsKey(this)) {
                SERVERS.put(this, startServer());
            }
            return SERVERS.get(this);
        }
    }

    String startServer() throws Exception {
        throw new UnsupportedOperationException(this + " has no server");
    }

    private static boolean hasDocker() {
        return DockerClientFactory.instance().isDockerAvailable();
    }

    /** Testcontainers removes the container when this JVM ends. */
    private static String inContainer(OnContainer fixture) throws Exception {
        Storage storage =
                fixture.provision(new Storage(Path.of(fixture.getClass().getName()), Map.of()));
        String url = storage.property("url");
        return url + (url.contains("?") ? "&" : "?") + "user=" + storage.property("user") + "&password="
                + storage.property("password");
    }
}
