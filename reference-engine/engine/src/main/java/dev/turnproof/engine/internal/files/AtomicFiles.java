package dev.turnproof.engine.internal.files;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

final class AtomicFiles {
    private AtomicFiles() {}

    /** A reader sees the old content or the new, never a part. */
    static void write(Path file, Json content, boolean sync) throws IOException {
        Path temporary = file.resolveSibling(UUID.randomUUID() + ".tmp");
        Path folder = requireNonNull(file.getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        try {
            Files.write(
                    temporary,
                    content.toBytes(),
                    StandardOpenOption.CREATE_NEW,
                    sync ? StandardOpenOption.SYNC : StandardOpenOption.WRITE);
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            Files.deleteIfExists(temporary);
            throw e;
        }
    }

    /** The files of a folder, which need not exist. */
    static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }
}
