package dev.turnproof.tck.testcontainers;

import static dev.turnproof.tck.testcontainers.OnContainerTest.connect;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.Named.named;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.check.Undecided;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;

class RealContainersTest {
    /** Over the 1 MiB that Testcontainers' older MySQL and MariaDB classes set as the largest packet. */
    private static final int LARGE = 15 << 20;

    private final OnPostgres postgres = new OnPostgres() {};
    private final List<Storage> provisioned = new ArrayList<>();

    @TempDir
    Path directory;

    @BeforeAll
    static void needsDocker() {
        assumeTrue(DockerClientFactory.instance().isDockerAvailable(), "no Docker engine answers");
    }

    @AfterEach
    void releaseAll() {
        provisioned.forEach(Containers::stop);
    }

    static Stream<Named<OnContainer>> databases() {
        return Stream.of(
                named("PostgreSQL", new OnPostgres() {}),
                named("MariaDB", new OnMariaDb() {}),
                named("MySQL", new OnMySql() {}));
    }

    @ParameterizedTest
    @MethodSource("databases")
    void largeWriteOutlivesKillsAtTheSameAddress(OnContainer fixture) throws Exception {
        assertThat(fixture.claims().capabilities()).contains(Capability.BACKEND_RESTART);
        Storage storage = provision(fixture);
        try (Connection connection = connect(storage)) {
            String type = fixture instanceof OnPostgres ? "TEXT" : "LONGTEXT";
            connection.createStatement().execute("CREATE TABLE kept (body " + type + ")");
            PreparedStatement insert = connection.prepareStatement("INSERT INTO kept VALUES (?)");
            insert.setString(1, "x".repeat(LARGE));
            insert.execute();
        }

        for (int kill = 0; kill < 2; kill++) {
            fixture.stopBackend(storage);
            assertThatThrownBy(() -> connect(storage)).isInstanceOf(SQLException.class);
            fixture.startBackend(storage);

            assertThat(number(storage, "SELECT LENGTH(body) FROM kept")).isEqualTo(LARGE);
        }
    }

    @Test
    void killIsNoShutdownAndSparesAnotherStorage() throws Exception {
        GenericContainer<?> container = postgres.container();
        OnContainer fixture = () -> container;
        Storage storage = provision(fixture);
        Storage neighbour = provision(postgres);

        fixture.stopBackend(storage);

        assertThat(container.getCurrentContainerInfo().getState().getExitCodeLong())
                .isEqualTo(128 + 9);
        assertThat(number(neighbour, "SELECT 1")).isOne();
    }

    @Test
    void containerOfTwoStoragesIsNotKilledAndStaysForTheLast() throws Exception {
        GenericContainer<?> container = postgres.container();
        OnContainer fixture = () -> container;
        Storage first = provision(fixture);
        Storage second = provision(fixture);

        refusesToKill(fixture, first, "other users");
        refusesToKill(fixture, second, "other users");
        fixture.release(first);
        assertThat(number(second, "SELECT 1")).isOne();
        fixture.release(second);

        assertThat(container.isRunning()).isFalse();
    }

    @Test
    void containerThatWasRunningIsLeftToItsOwner() throws Exception {
        try (GenericContainer<?> container = postgres.container()) {
            container.start();
            OnContainer fixture = () -> container;
            Storage storage = provision(fixture);

            refusesToKill(fixture, storage, "other users");
            fixture.release(storage);

            assertThat(number(storage, "SELECT 1")).isOne();
        }
    }

    @Test
    void containerWithATmpfsIsNotKilled() throws Exception {
        OnContainer fixture = () -> postgres.container().withTmpFs(Map.of("/scratch", "rw"));

        refusesToKill(fixture, provision(fixture), "tmpfs");
    }

    private Storage provision(OnContainer fixture) throws Exception {
        Storage storage = fixture.provision(new Storage(directory.resolve("s" + provisioned.size()), Map.of()));
        provisioned.add(storage);
        return storage;
    }

    private static void refusesToKill(OnContainer fixture, Storage storage, String reason) throws SQLException {
        assertThatThrownBy(() -> fixture.stopBackend(storage))
                .isInstanceOf(Undecided.class)
                .hasMessageContaining(reason);
        assertThat(number(storage, "SELECT 1")).isOne();
    }

    private static int number(Storage storage, String query) throws SQLException {
        try (Connection connection = connect(storage);
                ResultSet result = connection.createStatement().executeQuery(query)) {
            assertThat(result.next()).isTrue();
            return result.getInt(1);
        }
    }
}
