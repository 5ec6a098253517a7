package dev.turnproof.file;

import static dev.turnproof.file.Samples.SCOPE;
import static dev.turnproof.file.Samples.session;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskUseTest {
    @TempDir
    Path root;

    @Test
    void nothingOfWhatIsDeletedStaysInAnyFile() throws IOException {
        try (var store = FileStore.open(root)) {
            var sessions = store.sessions(SCOPE);
            // Equal times put the ids into the catalog's inner pages as well.
            for (int i = 0; i < 120; i++) {
                String word = i % 3 == 0 ? "kept" : "secret";
                sessions.append(session(i + word, word + " name", word), sessions.create(session(i + word, word)));
            }
            sessions.update(session("0kept", "kept"), sessions.append(session("0kept", "secret", "secret"), 2));
            store.events(SCOPE).append("s", "r", Samples.batch(1, 2, "secret", true));
            store.artifacts(SCOPE).put("s", Samples.artifact("secret"), "secret".getBytes(StandardCharsets.UTF_8));
            assertThat(everyByte()).contains("secret");

            IntStream.range(0, 120).filter(i -> i % 3 != 0).forEach(i -> sessions.delete(i + "secret", 2));
            store.events(SCOPE).purge("s");
            store.artifacts(SCOPE).purge("s");

            assertThat(everyByte().contains("secret")).isFalse();
            assertThat(everyByte()).contains("kept name");
        }
    }

    @Test
    void aThousandAppendsTakeLittleMoreThanTheirBytes() throws IOException {
        try (var store = FileStore.open(root)) {
            long revision = store.sessions(SCOPE).create(session("s", "name"));
            for (int i = 0; i < 1000; i++) {
                revision = store.sessions(SCOPE).append(session("s", "name", "m".repeat(1024)), revision);
            }
        }
        assertThat(everyByte().length()).isLessThan(1_500_000);
    }

    @Test
    void supersededHeadsAreReclaimedAndTheItemsKept() throws IOException {
        try (var store = FileStore.open(root)) {
            var sessions = store.sessions(SCOPE);
            long revision = sessions.create(session("s", "name"));
            for (int i = 0; i < 200; i++) {
                var addition = session("s", "name", "m" + i).json().with("queue", "q".repeat(20_000));
                revision = sessions.append(Session.of(addition), revision);
            }
            assertThat(sessions.read("s").orElseThrow().session().items(SessionList.MESSAGES).stream()
                            .map(item -> item.asString()))
                    .isEqualTo(IntStream.range(0, 200).mapToObj(i -> "m" + i).toList());
        }
        assertThat(everyByte().length()).isLessThan(200_000);
    }

    @Test
    void revisionsRiseOverManyDeletesInLittleRoom() throws IOException {
        try (var store = FileStore.open(root)) {
            for (long revision = 1; revision <= 250; revision++) {
                assertThat(store.sessions(SCOPE).create(session("s", "name"))).isEqualTo(revision);
                store.sessions(SCOPE).delete("s", revision);
            }
        }
        assertThat(everyByte().length()).isLessThan(13_000);
    }

    @Test
    void noIdReachesAFileName() throws IOException {
        Path inner = root.resolve("a/b/store");
        try (var store = FileStore.open(inner)) {
            for (String id : List.of("..", "../../x", "/", "C:\\x", "NUL", "a", "A", "a ", "é".repeat(127))) {
                var scope = new Scope(id);
                store.sessions(scope).create(session(id, "name"));
                store.events(scope).append(id, id, Samples.batch(1, 1, "text", false));
                store.artifacts(scope).put(id, Samples.artifact(id), new byte[1]);
            }
        }
        assertThat(Samples.filesUnder(root)).hasSize(3 + 9 * 4).allSatisfy(file -> {
            assertThat(file).startsWith(inner);
            assertThat(file.getFileName().toString()).matches("[a-z0-9]{1,40}(\\.[a-z]+)?");
        });
    }

    @Test
    void aNewRootIsPrivate() throws IOException {
        assumeTrue(root.getFileSystem().supportedFileAttributeViews().contains("posix"));
        FileStore.open(root.resolve("new")).close();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root.resolve("new"))))
                .isEqualTo("rwx------");
    }

    @Test
    void aFileIsNoRoot() throws IOException {
        Path file = Files.writeString(root.resolve("notes"), "text");

        assertThatThrownBy(() -> FileStore.open(file))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("NotDirectory");
        assertThat(file).hasContent("text");
    }

    private String everyByte() throws IOException {
        var all = new StringBuilder();
        for (Path file : Samples.filesUnder(root)) {
            if (!file.endsWith("turnproof.spare")) {
                all.append(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return all.toString();
    }
}
