package dev.turnproof.cli.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcFixtureTest {
    private static final Scope SCOPE = new Scope("acme");
    private static final Artifact ARTIFACT = new Artifact(JsonObject.EMPTY.with("id", "a"));

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"sqlite:%s", "sqlite:file:%s?mode=rwc", "h2:%s", "h2:file:%s;LOCK_TIMEOUT=5000"})
    void aCheckLeavesAnEmbeddedDatabaseAsItWas(String form) throws IOException {
        var address = JdbcAddress.of("jdbc:" + form.formatted(directory.resolve("real")), Map.of());
        try (Store real = address.open()) {
            real.artifacts(SCOPE).put("s", ARTIFACT, new byte[1]);
        }
        Map<String, Long> before = sizes();
        var fixture = new JdbcFixture(address);

        Storage storage = fixture.provision(new Storage(directory.resolve("unused"), Map.of()));
        try (Store checked = new JdbcFixture().open(storage)) {
            assertThat(checked.artifacts(SCOPE).list("s")).isEmpty();
            checked.artifacts(SCOPE).put("s", ARTIFACT, new byte[200_000]);
        }
        assertThat(storage.directory()).hasParent(directory).isNotEmptyDirectory();
        fixture.release(storage);

        assertThat(sizes()).isEqualTo(before);
    }

    @Test
    void theLoginComesFromTheEnvironment() {
        String url = "jdbc:h2:" + directory.resolve("locked");
        var login = Map.of("TURNPROOF_STORE_USER", "app", "TURNPROOF_STORE_PASSWORD", "hunter2");
        JdbcAddress.of(url, login).open().close();

        JdbcAddress.of(url + ";USER=app;PASSWORD=hunter2", Map.of()).open().close();
        assertThatThrownBy(() -> JdbcAddress.of(url, Map.of()).open())
                .hasMessageContaining("Wrong user name or password");
    }

    /** Each of these is refused before any connection is tried. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:postgresql://app:hunter2@localhost/db",
                "jdbc:postgresql://localhost:port/db?password=hunter2",
                "jdbc:postgresql://localhost:5432;password=hunter2/db",
                "jdbc:postgresql://localhost?password=hunter2",
                "jdbc:postgresql://localhost/db/?password=hunter2",
                "jdbc:postgresql://localhost:99999/db?password=hunter2",
                "jdbc:mysql:localhost/db?password=hunter2",
                "jdbc:h2:relative;PASSWORD=hunter2",
                "jdbc:oracle:thin:app/hunter2@localhost"
            })
    void aMalformedUrlIsRefusedWithoutItsPassword(String url) {
        Logger driver = Logger.getLogger("org.postgresql");
        var logged = new ByteArrayOutputStream();
        var handler = new StreamHandler(logged, new SimpleFormatter());
        driver.addHandler(handler);
        try {
            assertThatThrownBy(() -> Stores.fixture(url).provision(new Storage(directory, Map.of())))
                    .isInstanceOf(CannotRunException.class)
                    .hasNoCause()
                    .hasMessageNotContaining("hunter2");
        } finally {
            driver.removeHandler(handler);
            handler.close();
        }

        assertThat(logged.toString(UTF_8)).doesNotContain("hunter2");
        assertThat(driver.getLevel()).as("the level is the user's to set").isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"db", "//", "///db", "//localhost/", "//[::1]:5432,localhost/db?sslcert=/a/b:c"})
    void everyFormOfPostgresUrlIsTaken(String rest) {
        assertThat(JdbcAddress.of("jdbc:postgresql:" + rest, Map.of())).hasToString("jdbc:postgresql:" + rest);
    }

    @Test
    void claimsFollowTheKindOfDatabase() {
        assertThat(Stores.fixture("jdbc:sqlite:a.db").claims().has(Capability.MULTI_PROCESS))
                .isTrue();
        assertThat(Stores.fixture("jdbc:h2:./a").claims().capabilities())
                .contains(Capability.KILLABLE)
                .doesNotContain(Capability.MULTI_PROCESS);
        assertThat(Stores.fixture("jdbc:h2:mem:a").claims().has(Capability.DURABLE))
                .isFalse();
        assertThat(Stores.fixture("jdbc:sqlite::memory:").claims().has(Capability.DURABLE))
                .isFalse();
    }

    private Map<String, Long> sizes() {
        return Arrays.stream(directory.toFile().listFiles()).collect(Collectors.toMap(File::getName, File::length));
    }
}
