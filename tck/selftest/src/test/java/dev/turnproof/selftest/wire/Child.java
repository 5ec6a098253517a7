package dev.turnproof.selftest.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.cli.Turnproof;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;

/** A JVM on this test's class path, whose output goes to a file. */
final class Child implements AutoCloseable {

    private static final Pattern ADDRESS = Pattern.compile("(http://127\\.0\\.0\\.1:\\d+)\\R");

    private final Process process;
    private final Path output;

    /** @param arguments options for the JVM, a main class, and its arguments */
    Child(Path folder, String... arguments) throws IOException {
        var command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(arguments));
        output = Files.createTempFile(folder, "output", ".txt");
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        process = builder.start();
    }

    static Child turnproof(Path folder, String commandLine) throws IOException {
        return new Child(
                folder, ("-XX:TieredStopAtLevel=1 " + Turnproof.class.getName() + " " + commandLine).split(" "));
    }

    /** Waits until it has printed where it listens. */
    URI uri() throws IOException {
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .until(() -> !process.isAlive() || ADDRESS.matcher(output()).find());
        var address = ADDRESS.matcher(output());
        assertThat(address.find()).as(output()).isTrue();
        return URI.create(address.group(1));
    }

    int exitStatus() {
        return process.onExit().orTimeout(5, TimeUnit.MINUTES).join().exitValue();
    }

    String output() throws IOException {
        return new String(Files.readAllBytes(output), StandardCharsets.UTF_8);
    }

    /** Asks it to stop, and waits. */
    @Override
    public void close() {
        process.destroy();
        try {
            exitStatus();
        } finally {
            process.destroyForcibly();
        }
    }
}
