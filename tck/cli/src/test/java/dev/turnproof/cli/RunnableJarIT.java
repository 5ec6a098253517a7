package dev.turnproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.tck.StoreContract;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Shading can lose a service file or a class, which no test on the class path would notice. */
class RunnableJarIT {
    static final Path JAR = Path.of("target", "turnproof.jar");
    private static final String MARIADB_URL = "TURNPROOF_TEST_MARIADB_URL";

    @TempDir
    Path folder;

    @TempDir
    Path logs;

    private Run run(String... arguments) throws Exception {
        Files.copy(JAR, folder.resolve("turnproof.jar"));
        var command = new ArrayList<>(List.of(Run.java(), "-XX:TieredStopAtLevel=1", "-jar", "turnproof.jar"));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(logs.resolve("out").toFile())
                .redirectError(logs.resolve("err").toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Run(
                process.exitValue(), Files.readString(logs.resolve("out")), Files.readString(logs.resolve("err")));
    }

    @Test
    void runsARuleOfEveryPhaseAloneInAnEmptyFolder() throws Exception {
        Map<Phase, String> firstOfPhase = RuleInfo.allIn(StoreContract.class).stream()
                .filter(rule -> rule.phase() != Phase.VOLUME)
                .collect(Collectors.toMap(RuleInfo::phase, RuleInfo::id, (first, later) -> first));

        Run run = run("check", "--effort", "quick", "--only", String.join(",", firstOfPhase.values()));

        assertThat(run.status()).as(run.out()).isZero();
        assertThat(run.out()).contains(": " + firstOfPhase.size() + " of ");
        assertThat(folder.toFile().list()).containsExactly("turnproof.jar");
    }

    @Test
    @EnabledIfEnvironmentVariable(named = MARIADB_URL, matches = ".+", disabledReason = "needs .ci/mariadb")
    void checksAMariaDbAlone() throws Exception {
        Run run = run("check", "--store", System.getenv(MARIADB_URL), "--only", "REV-02,DUR-02");

        assertThat(run.status()).as(run.out()).isZero();
    }

    @Test
    void findsItsRulesInsideTheJar() throws Exception {
        assertThat(run("rules").out()).isEqualTo(Run.of("rules").out());
    }

    @Test
    void registersEveryDriver() throws IOException {
        try (var alone = new URLClassLoader(new URL[] {JAR.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
            assertThat(ServiceLoader.load(Driver.class, alone).stream()
                            .map(driver -> driver.type().getName()))
                    .contains("org.postgresql.Driver", "org.mariadb.jdbc.Driver", "org.sqlite.JDBC", "org.h2.Driver");
        }
    }
}
