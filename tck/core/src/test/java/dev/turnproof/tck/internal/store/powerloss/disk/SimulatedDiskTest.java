package dev.turnproof.tck.internal.store.powerloss.disk;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SimulatedDiskTest {
    private final Random random = new Random(1);
    private SimulatedDisk disk;
    private Path file;

    @TempDir
    Path real;

    @BeforeEach
    void createDisk() {
        disk = SimulatedDisk.namedAfter(real);
        file = disk.directory().resolve("f");
    }

    @Test
    void contentNeedsASyncOfTheFileAndANameOneOfTheDirectory() throws IOException {
        Files.writeString(file, "text");
        assertThat(afterLoss(Loss.NONE)).isEqualTo(Map.of("f", "text"));
        assertThat(afterLoss(Loss.CONTENT)).isEqualTo(Map.of("f", ""));
        assertThat(afterLoss(Loss.ZEROS)).isEqualTo(Map.of("f", "\0\0\0\0"));
        sync(file);
        assertThat(afterLoss(Loss.ALL)).isEmpty();
        sync(disk.directory());
        assertThat(afterLoss(Loss.ALL)).isEqualTo(Map.of("f", "text"));
        Files.writeString(file, " and more", APPEND, DSYNC);
        Files.delete(file);
        assertThat(afterLoss(Loss.ALL)).isEqualTo(Map.of("f", "text and more"));
        assertThat(real).isEmptyDirectory();
    }

    @Test
    void writesTearAtSectorsAndKeepTheirOrderWithinOne() throws IOException {
        Files.writeString(file, "a".repeat(1024));
        disk.syncAll();
        Files.writeString(file, "b".repeat(1024), WRITE);
        Files.writeString(file, "c", WRITE);
        var seen = new HashSet<String>();
        for (int i = 0; i < 200; i++) {
            String text = afterLoss(Loss.TORN).get("f");
            seen.add(text.substring(0, 2) + text.substring(511, 513) + text.substring(1023));
        }
        assertThat(seen).containsExactlyInAnyOrder("aaaaa", "aaabb", "bbbaa", "bbbbb", "cbbaa", "cbbbb");
        assertThat(afterLoss(Loss.LAST_SECTOR)).containsEntry("f", "c" + "b".repeat(511) + "a".repeat(512));
    }

    @Test
    void aKillKeepsWhatWasWrittenButSyncsNothing() throws IOException {
        Files.writeString(file, "text");
        int killedAt = disk.steps();
        sync(file);
        sync(disk.directory());
        disk = disk.afterKill(killedAt);
        assertThat(contents(disk.directory())).isEqualTo(Map.of("f", "text"));
        assertThat(afterLoss(Loss.ALL)).isEmpty();
    }

    @Test
    void locksOverlapUntilTheirChannelCloses() throws IOException {
        try (var second = FileChannel.open(file, CREATE, WRITE)) {
            try (var first = FileChannel.open(file, WRITE)) {
                first.lock(0, 10, false);
                assertThatThrownBy(() -> second.tryLock(9, 1, false)).isInstanceOf(OverlappingFileLockException.class);
                assertThat(second.tryLock(10, 1, false).isValid()).isTrue();
            }
            assertThat(second.tryLock(9, 1, false).isValid()).isTrue();
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the simulated disk follows POSIX")
    void withoutAFailureItActsLikeARealDisk() throws IOException {
        List<String> names = List.of("a", "b", "d", "e", "d/a", "d/b");
        for (int i = 0; i < 2000; i++) {
            int kind = random.nextInt(8);
            String one = names.get(random.nextInt(names.size()));
            String other = names.get(random.nextInt(4));
            String text = String.valueOf(i).repeat(random.nextInt(300));
            if (one.startsWith(other + "/")) {
                continue;
            }
            assertThat(succeeds(disk.directory(), kind, one, other, text))
                    .as("call %d of kind %d on %s and %s", i, kind, one, other)
                    .isEqualTo(succeeds(real, kind, one, other, text));
            assertThat(contents(disk.directory())).isEqualTo(contents(real));
        }
    }

    private static boolean succeeds(Path root, int kind, String one, String other, String text) {
        Path path = root.resolve(one);
        try {
            switch (kind) {
                case 0 -> Files.writeString(path, text);
                case 1 -> Files.writeString(path, text, CREATE, APPEND);
                case 2 -> Files.createDirectory(path);
                case 3 -> Files.delete(path);
                case 4 -> Files.move(path, root.resolve(other), ATOMIC_MOVE);
                case 5 -> Files.move(path, root.resolve(other), REPLACE_EXISTING);
                case 6 -> Files.copy(path, root.resolve(other));
                default -> {
                    try (var channel = FileChannel.open(path, WRITE)) {
                        channel.truncate(100).write(ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8)), 300);
                    }
                }
            }
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private Map<String, String> afterLoss(Loss loss) throws IOException {
        return contents(disk.after(disk.losePower(disk.steps(), loss, random)).directory());
    }

    private static Map<String, String> contents(Path root) throws IOException {
        var contents = new TreeMap<String, String>();
        try (var paths = Files.walk(root)) {
            for (Path path : paths.skip(1).toList()) {
                contents.put(root.relativize(path).toString(), Files.isDirectory(path) ? "/" : Files.readString(path));
            }
        }
        return contents;
    }

    private static void sync(Path path) throws IOException {
        try (var channel = FileChannel.open(path, READ)) {
            channel.force(true);
        }
    }
}
