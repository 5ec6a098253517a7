package dev.turnproof.tck.testcontainers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.DockerClientFactory;

class OnContainerTest {
    private final OnPostgres fixture = new OnPostgres() {};

    @TempDir
    Path directory;

    @Test
    void postgresRunsWithFsyncFromProvisionToRelease() throws Exception {
        assumeTrue(DockerClientFactory.instance().isDockerAvailable(), "no Docker engine answers");
        Storage storage = fixture.provision(new Storage(directory, Map.of()));
        try (Connection connection = connect(storage);
                ResultSet fsync = connection.createStatement().executeQuery("SHOW fsync")) {
            assertThat(fsync.next()).isTrue();
            assertThat(fsync.getString(1)).isEqualTo("on");
            assertThat(storage.property("url")).contains(storage.property("host") + ":" + storage.property("port"));
            assertThat(storage.property("port.5432")).isEqualTo(storage.property("port"));
        } finally {
            fixture.release(storage);
        }

        assertThatThrownBy(() -> connect(storage)).isInstanceOf(SQLException.class);
    }

    @Test
    void saysSoWhenThereIsNoDocker() {
        assumeFalse(DockerClientFactory.instance().isDockerAvailable(), "a Docker engine answers");

        assertThatThrownBy(() -> fixture.provision(new Storage(directory, Map.of())))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining("no Docker engine answers");
    }

    @Test
    void takesAnImageOfAnyNameFromAProperty() {
        System.setProperty("turnproof.mariadb.image", "mirror.example/db:1");
        System.setProperty("turnproof.mysql.image", "mirror.example/db:2");
        try {
            OnMariaDb mariaDb = new OnMariaDb() {};
            OnMySql mySql = new OnMySql() {};

            assertThat(mariaDb.image()).isEqualTo("mirror.example/db:1");
            assertThat(mySql.image()).isEqualTo("mirror.example/db:2");
            assertThat(mariaDb.container().getPassword())
                    .isNotEqualTo(mySql.container().getPassword());
        } finally {
            System.clearProperty("turnproof.mariadb.image");
            System.clearProperty("turnproof.mysql.image");
        }
    }

    static Connection connect(Storage storage) throws SQLException {
        return DriverManager.getConnection(
                storage.property("url"), storage.property("user"), storage.property("password"));
    }
}
