package dev.turnproof.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the adapters are POSIX shell commands")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MisbehavingAdapterTest {
    private static final String HELLO = "read r; echo '{\"id\":1,\"ok\":{\"protocol\":1,\"ports\":[\"Sessions\"]}}'; ";

    @TempDir
    Path folder;

    /** Logs a line, and starts a helper that ignores its input. Both note their process ids. */
    private String adapter(String script) {
        String pids = "'" + folder.resolve("pids") + "'";
        return "echo last words >&2; sleep 600 </dev/null >/dev/null 2>&1 & echo $! $$ >>" + pids + "; " + script;
    }

    private List<Long> started() throws IOException {
        Path file = folder.resolve("pids");
        return Pattern.compile("\\d+")
                .matcher(Files.exists(file) ? Files.readString(file) : "")
                .results()
                .map(pid -> Long.valueOf(pid.group()))
                .toList();
    }

    private void assertNoneIsLeft() throws IOException {
        assertThat(started()).isNotEmpty();
        await().until(() -> started().stream()
                .noneMatch(pid -> ProcessHandle.of(pid)
                        .flatMap(process -> process.info().command())
                        .isPresent()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            no-such-program                                    | 1m    | exited with status 127
            echo Listening on 8080; sleep 600                  | 1m    | no reply
            printf '\\377\\n'; sleep 600                       | 1m    | not UTF-8
            read r; echo '{"id":1,"ok":{"protocol":2}}'; cat   | 1m    | it speaks protocol 2
            read r; echo '{"id":1,"ok":{"protocol":1,"ports":[]}}'; cat          | 1m | names no port
            read r; echo '{"id":1,"ok":{"protocol":1,"ports":["session"]}}'; cat | 1m | Did you mean sessions?
            read r; echo '{"id":1,"ok":{"protocol":1,"ports":["Events"],"capabilities":["SHARED","durabel"]}}'; cat | 1m | Did you mean durable?
            read r; printf '{"id":1,"ok":{}}'; sleep 600       | 500ms | no answer to hello within 1.0 s
            """)
    void oneThatDoesNotGreetCannotBeChecked(String script, String timeout, String cause) throws IOException {
        Run run = Run.of("check", "--command", adapter(script), "--timeout", timeout);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).startsWith("The check could not run. The adapter").contains(cause);
        assertThat(run.out()).containsAnyOf("| last words", "Choose from");
        assertNoneIsLeft();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            read r && exit 3                                   | 1m | exited with status 3
            while read r; do echo DEBUG; done                  | 1m | no reply
            while read r; do echo '{"id":999,"ok":{}}'; done   | 1m | no request with its id
            cat >/dev/null                                     | 1s | hangs
            """)
    void oneThatFailsLaterBreaksTheRule(String script, String timeout, String cause) throws IOException {
        Run run = Run.of(
                "check",
                "--command",
                adapter(HELLO + script),
                "--timeout",
                timeout,
                "--fail-fast",
                "--effort",
                "quick");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains(cause, "| last words");
        assertNoneIsLeft();
    }

    @ParameterizedTest
    @CsvSource({"false, 2", "true, 4"})
    void nothingIsLeftAfterTheKitIsToldToEnd(boolean greets, int processes) throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        String deaf = "trap '' INT TERM HUP; " + adapter(greets ? HELLO + "read r && sleep 600" : "sleep 600");
        Process kit = new ProcessBuilder(
                        Run.java(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + temporary,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Turnproof.class.getName(),
                        "check",
                        "--command",
                        deaf,
                        "--timeout",
                        "5m")
                .redirectOutput(folder.resolve("out").toFile())
                .start();
        try {
            await().atMost(Duration.ofMinutes(1)).until(() -> started().size() >= processes);
            // The JVM treats this signal like Ctrl-C.
            kit.toHandle().destroy();
            assertThat(kit.waitFor(1, TimeUnit.MINUTES)).isTrue();
        } finally {
            kit.destroyForcibly();
        }

        assertNoneIsLeft();
        assertThat(temporary).isEmptyDirectory();
        assertThat(folder.resolve("out")).as("no verdict").isEmptyFile();
    }
}
