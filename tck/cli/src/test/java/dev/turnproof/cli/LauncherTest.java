package dev.turnproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the real script in a small checkout whose Maven and Java only say how they were called. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it is the POSIX script")
class LauncherTest {
    @TempDir
    Path folder;

    private Path checkout;
    private Path source;

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = Files.createDirectory(folder.resolve("my checkout"));
        source = Files.createFile(
                Files.createDirectories(checkout.resolve("api/src/main")).resolve("A.java"));
        script(checkout.resolve("turnproof"), Files.readString(Run.root().resolve("turnproof")));
        script(
                checkout.resolve("mvnw"),
                "echo build >>builds; echo noise; touch tck/cli/target/building.jar; [ ! -f broken ]");
        script(
                Files.createDirectories(folder.resolve("jdk/bin")).resolve("java"),
                "#!/bin/sh\npwd; printf '<%s>' \"$@\"; exit 7");
    }

    private static void script(Path file, String text) throws IOException {
        assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
    }

    private Process start() throws IOException {
        return start("");
    }

    private Process start(String javaOptions) throws IOException {
        var launcher = new ProcessBuilder("my checkout/turnproof", "check", "--command", "a 'b'  c")
                .directory(folder.toFile());
        launcher.environment().put("JAVA_HOME", folder.resolve("jdk").toString());
        launcher.environment().put("TURNPROOF_REPORT", "out");
        launcher.environment().put("JAVA_OPTS", javaOptions);
        return launcher.start();
    }

    private static Run finish(Process process) throws Exception {
        assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
        return new Run(
                process.exitValue(),
                new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8),
                new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8));
    }

    private int builds() throws IOException {
        return Files.readAllLines(checkout.resolve("builds")).size();
    }

    @Test
    void severalAtOnceBuildOnceAndPassEverythingOn() throws Exception {
        for (Process process : List.of(start(), start(), start())) {
            Run run = finish(process);

            assertThat(run.status()).isEqualTo(7);
            assertThat(run.out())
                    .startsWith(folder.toRealPath() + "\n")
                    .endsWith("turnproof.jar><check><--command><a 'b'  c>");
        }
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void buildsAgainWhenASourceIsNewer() throws Exception {
        finish(start());
        Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(5)));

        assertThat(finish(start()).err()).contains("noise");
        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void archivesClassesOnceAndWithoutTheUsersOptions() throws Exception {
        Path calls = folder.resolve("calls");
        script(folder.resolve("jdk/bin/java"), "#!/bin/sh\necho \"$* $TURNPROOF_REPORT\" >>'" + calls + "'");

        finish(start());
        finish(start());

        assertThat(Files.readAllLines(calls))
                .map(call -> call.replaceAll(".*(-XX:\\w*Archive\\w*)=.* ", "$1 "))
                .containsExactly("-XX:ArchiveClassesAtExit ", "-XX:SharedArchiveFile out", "-XX:SharedArchiveFile out");
    }

    @Test
    void namesNoCollectorBesideTheUsers() throws Exception {
        assertThat(finish(start("-XX:+UseZGC")).out()).containsOnlyOnce("GC>").contains("<-XX:+UseZGC>");
    }

    @Test
    void aFailedBuildRunsNothing() throws Exception {
        Files.createFile(checkout.resolve("broken"));

        Run run = finish(start());

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(checkout.resolve("tck/cli/target").toFile().list()).doesNotContain("turnproof.jar", "build.lock");
    }

    @Test
    void aKilledBuildsLockIsCleared() throws Exception {
        Process dead = new ProcessBuilder("true").start();
        dead.waitFor();
        Files.createFile(Files.createDirectories(checkout.resolve("tck/cli/target/build.lock"))
                .resolve(String.valueOf(dead.pid())));

        assertThat(finish(start()).status()).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"turnproof", "turnproof.cmd"})
    void watchesEveryModuleThatGoesIntoTheJar(String script) {
        List<String> modules = Run.classPath().stream()
                .filter(entry ->
                        entry.startsWith(Run.root()) && entry.getParent().endsWith("target"))
                .map(entry ->
                        Run.root().relativize(entry.getParent().getParent()).toString())
                .toList();

        assertThat(Run.root().resolve(script)).content().contains(modules);
    }
}
