package dev.turnproof.file.internal.disk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class LockFileTest {
    @TempDir
    Path directory;

    /** The other process: says whether a presence is there, then holds a stripe and its own presence until killed. */
    public static void main(String[] arguments) throws IOException {
        var locks = LockFile.open(Path.of(arguments[0]));
        locks.holding(1, () -> {
            System.out.println(locks.isPresent(Long.parseLong(arguments[1])));
            System.out.println(locks.announcePresence().position());
            return System.in.read();
        });
    }

    @Test
    void locksOutliveAnotherOpenerInThisJvmButNotAKill() throws IOException, InterruptedException {
        Path path = directory.resolve("lock");
        try (var locks = LockFile.open(path);
                var presence = locks.announcePresence()) {
            LockFile.open(directory.resolve(".").resolve("lock")).close();
            Process other = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            LockFileTest.class.getName(),
                            path.toString(),
                            String.valueOf(presence.position()))
                    .start();
            try (var lines = other.inputReader(StandardCharsets.UTF_8)) {
                assertThat(lines.readLine()).isEqualTo("true");
                long otherPresence = Long.parseLong(lines.readLine());
                assertThat(locks.isPresent(otherPresence)).isTrue();

                other.destroyForcibly();

                assertThat(locks.holding(1, () -> "taken")).isEqualTo("taken");
                other.waitFor();
                assertThat(locks.isPresent(otherPresence)).isFalse();
            } finally {
                other.destroyForcibly();
            }
        }
    }
}
