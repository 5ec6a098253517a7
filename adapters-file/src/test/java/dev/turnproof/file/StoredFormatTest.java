package dev.turnproof.file;

import static dev.turnproof.file.Samples.SCOPE;
import static dev.turnproof.file.Samples.session;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.file.internal.Layout;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredFormatTest {
    @TempDir
    Path root;

    @Test
    void aStoreInFormatOneIsReadAndWritten() throws IOException, URISyntaxException {
        Samples.copy(Path.of(getClass().getResource("/format-1").toURI()), root);
        Path catalog = Layout.catalog(new Layout(root).sessions(SCOPE));
        byte[] storedCatalog = Files.readAllBytes(catalog);
        var expected = SmallStore.fill(new MemoryStore());

        try (var store = FileStore.open(root)) {
            SmallStore.READS.forEach(
                    (name, read) -> assertThat(read.apply(store)).as(name).isEqualTo(read.apply(expected)));
            assertThat(catalog).as("the catalog, which needs no rebuild").hasBinaryContent(storedCatalog);
            assertThat(store.sessions(SCOPE).append(session("a", "fourth"), 3)).isEqualTo(4);
            assertThat(store.sessions(SCOPE).create(session("gone", "back"))).isEqualTo(3);
        }
    }

    @Test
    void aNewerFormatIsRefusedAndLeftAlone() throws IOException {
        Path mark = Files.writeString(root.resolve("turnproof.format"), "Turnproof file store, format 2\nmore\n");

        assertThatThrownBy(() -> FileStore.open(root))
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll("has format 2", "only format 1");
        assertThat(root.toFile().list()).containsExactly(mark.getFileName().toString());
    }
}
