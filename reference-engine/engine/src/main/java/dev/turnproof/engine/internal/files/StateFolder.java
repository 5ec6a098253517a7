package dev.turnproof.engine.internal.files;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.json.Json;
import dev.turnproof.file.internal.disk.Directories;
import dev.turnproof.file.internal.disk.Staging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The folders under the state root. They hold prompts, so other users of the machine are kept out of each. */
public enum StateFolder {
    TRACES("traces"),
    NOTES("memory");

    private final String fileName;

    StateFolder(String fileName) {
        this.fileName = fileName;
    }

    /** Closes the folders that an earlier version, a copy or an archive has left open. */
    public static void protectAll(Path stateRoot) {
        for (StateFolder folder : values()) {
            Directories.closeToOthers(stateRoot.resolve(folder.fileName));
        }
    }

    /** A path below this folder, relative to the state root. */
    String path(String below) {
        return fileName + "/" + below;
    }

    /** A reader sees the old content or the new, never a part. A power loss may undo the write. */
    void write(Path stateRoot, Path file, Json content) throws IOException {
        Path folder = requireNonNull(file.getParent());
        if (!Files.isDirectory(folder)) {
            create(stateRoot);
            Files.createDirectories(folder);
        }
        Path temporary = temporaryBeside(file);
        try {
            Files.write(temporary, content.toBytes(), StandardOpenOption.CREATE_NEW);
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            Files.deleteIfExists(temporary);
            throw e;
        }
    }

    /** The same, with the content, its name and its folders on disk before it returns. */
    void writeDurably(Path stateRoot, Path file, Json content) throws IOException {
        create(stateRoot);
        Directories.create(requireNonNull(file.getParent()));
        new Staging(temporaryBeside(file)).publish(file, staged -> staged.write(0, content.toBytes()));
    }

    /** The files of a folder, which need not exist. */
    static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    private void create(Path stateRoot) throws IOException {
        Path top = stateRoot.resolve(fileName);
        if (!Files.isDirectory(top)) {
            Directories.createPrivate(top);
        }
        Directories.closeToOthers(top);
    }

    private static Path temporaryBeside(Path file) {
        return file.resolveSibling(UUID.randomUUID() + ".tmp");
    }
}
