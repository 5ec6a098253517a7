package dev.turnproof.file;

import static dev.turnproof.file.Samples.SCOPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.session.SessionSummary;
import dev.turnproof.api.store.Store;
import dev.turnproof.file.internal.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Whatever happens to the bytes of one file, each read gives the right answer or says that the record is damaged. */
class DamageFuzzTest {
    private final Random random = new Random(Long.getLong("fuzz.seed", 1));
    private final Store expected = SmallStore.fill(new MemoryStore());
    private final Set<String> reported = new TreeSet<>();

    @RegisterExtension
    final Warnings warnings = new Warnings();

    @TempDir
    Path root;

    @Test
    @Timeout(600)
    void damageIsReportedOrHarmless() throws IOException {
        SmallStore.fill(FileStore.open(root)).close();
        var layout = new Layout(root);
        Path catalog = Layout.catalog(layout.sessions(SCOPE));
        List<Path> files = new ArrayList<>(Samples.filesUnder(root));
        files.remove(layout.lock());
        Map<Path, byte[]> original = new HashMap<>();
        for (Path file : files) {
            original.put(file, Files.readAllBytes(file));
        }

        for (int round = 0; round < Integer.getInteger("fuzz.rounds", 2000); round++) {
            Path file = pick(files);
            Files.write(file, damaged(original.get(file), original.get(pick(files))));
            boolean catalogLost = random.nextInt(10) == 0;
            if (catalogLost) {
                Files.delete(catalog);
            }
            try (var store = FileStore.open(root)) {
                check(store, file, "round " + round + ", " + root.relativize(file));
            } catch (StorageException e) {
                assertThat(file).as(e.getMessage()).isEqualTo(layout.format());
            }
            Files.write(file, original.get(file));
            if (!Arrays.equals(Files.exists(catalog) ? Files.readAllBytes(catalog) : null, original.get(catalog))) {
                Files.write(catalog, original.get(catalog));
            }
        }

        assertThat(reported)
                .containsExactly(
                        "artifact", "head a", "list artifacts", "part of run", "run", "session a", "session b");
    }

    private void check(Store store, Path damaged, String where) {
        SmallStore.READS.forEach((name, read) -> {
            try {
                Object answer = read.apply(store);
                Object right = read.apply(expected);
                if (name.equals(SmallStore.LIST) && !answer.equals(right)) {
                    right = ((List<?>) right)
                            .stream().filter(entry -> !isIn(damaged, entry)).toList();
                }
                assertThat(answer).as("%s in %s", name, where).isEqualTo(right);
            } catch (CorruptRecordException e) {
                assertThat(e).as(where).hasMessageContaining(damaged.toString());
                reported.add(name);
            }
        });
    }

    private boolean isIn(Path file, Object summary) {
        return file.equals(Layout.session(new Layout(root).sessions(SCOPE), ((SessionSummary) summary).id()));
    }

    private byte[] damaged(byte[] original, byte[] other) {
        byte[] bytes = original.clone();
        int from = placeIn(bytes);
        int to = Math.min(bytes.length, from + 1 + random.nextInt(random.nextBoolean() ? 8 : 600));
        switch (random.nextInt(7)) {
            case 0 -> bytes[from] = (byte) (bytes[from] ^ 1 << random.nextInt(8));
            case 1 -> Arrays.fill(bytes, from, to, (byte) 0);
            case 2 -> Arrays.fill(bytes, from, to, (byte) (random.nextBoolean() ? -1 : 127));
            case 3 -> Arrays.fill(bytes, from, bytes.length, (byte) 0);
            case 4 -> bytes = Arrays.copyOf(bytes, from);
            case 5 -> System.arraycopy(original, to, bytes, from, bytes.length - to);
            default -> {
                int source = placeIn(other);
                System.arraycopy(other, source, bytes, from, Math.min(to - from, other.length - source));
            }
        }
        return bytes;
    }

    /** Files are mostly zeros held in reserve, so a place is looked for among the rest. */
    private int placeIn(byte[] bytes) {
        int place = random.nextInt(bytes.length);
        for (int tries = 0; tries < 50 && bytes[place] == 0; tries++) {
            place = random.nextInt(bytes.length);
        }
        return Math.max(0, place - random.nextInt(4));
    }

    private Path pick(List<Path> files) {
        return files.get(random.nextInt(files.size()));
    }
}
