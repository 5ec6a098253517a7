package dev.turnproof.tck.internal.harness.check;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The temporary folder of one check. */
public final class Workspace {
    private final Path root;

    Workspace() throws IOException {
        root = Files.createTempDirectory("turnproof-");
        Files.createDirectories(storage());
    }

    /** Lies some levels down, so that a store that obeys {@code ../} in an id still writes only into this folder. */
    Path storage() {
        return surroundings().resolve("a/b/c/storage");
    }

    /** Holds the storage directory and, if the subject behaves, no other file. */
    public Path surroundings() {
        return root.resolve("in");
    }

    /** A new, empty directory beside the storage, removed with it. */
    public Path newDirectory() {
        try {
            return Files.createTempDirectory(root, "scratch-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void delete() throws IOException {
        deleteTree(root);
    }

    /** Removes a directory with all that is in it, without following links. */
    public static void deleteTree(Path root) throws IOException {
        List<Path> paths;
        try (Stream<Path> all = Files.walk(root)) {
            paths = all.sorted(Comparator.reverseOrder()).toList();
        }
        for (Path path : paths) {
            Files.deleteIfExists(path);
        }
    }
}
