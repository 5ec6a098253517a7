package dev.turnproof.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it needs a POSIX shell and signals")
class InterruptedCheckTest {
    @TempDir
    Path folder;

    interface OutageRule extends Contract {
        /** It makes a session in a tenant that is not the kit's, and still has the backend down at the signal. */
        @Tag("durability")
        @Rule(id = "DUR-901", text = "An outage does no harm.", cause = "a slip")
        default void outage(Trial trial) throws IOException, InterruptedException {
            var signal = new CountDownLatch(1);
            Runtime.getRuntime().addShutdownHook(new Thread(signal::countDown));
            Path session = Files.createFile(Path.of("session"));
            trial.cleanUp(() -> trial.watch(() -> "delete", session.toFile()::delete));
            trial.subject().backend().stop(trial);
            signal.await();
            Thread.sleep(200);
        }
    }

    static class RealTenant implements Fixture, OutageRule {}

    @Test
    void leavesNoSessionNoStoppedBackendAndNoEarlierVerdict() throws Exception {
        Path report = Files.writeString(
                Files.createDirectory(folder.resolve("report")).resolve("summary.md"), "conforms");
        Process kit = new ProcessBuilder(
                        Run.java(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Turnproof.class.getName(),
                        "check",
                        "--fixture=" + RealTenant.class.getName(),
                        "--report=report",
                        "--timeout=5m",
                        "--stop-backend=touch down",
                        "--start-backend=mv down started")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("out").toFile())
                .start();
        try {
            await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(folder.resolve("down")));
            // The JVM treats this signal like Ctrl-C.
            kit.toHandle().destroy();
            assertThat(kit.waitFor(1, TimeUnit.MINUTES)).isTrue();
        } finally {
            kit.destroyForcibly();
        }

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("out", "report", "started");
        assertThat(report).content().contains("undecided").doesNotContain("conforms");
    }
}
