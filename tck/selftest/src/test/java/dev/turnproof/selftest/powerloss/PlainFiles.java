package dev.turnproof.selftest.powerloss;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The usual way to keep whole files safe (write aside, sync, rename, sync the directory), with at most one flaw. */
record PlainFiles(Path directory, Flaw flaw) {
    enum Flaw {
        NONE,
        NO_FILE_SYNC,
        NO_DIRECTORY_SYNC,
        NO_SYNC_AFTER_DELETE,
        RENAME_BEFORE_SYNC,
        RENAME_NOT_ATOMIC,
        OVERWRITE_IN_PLACE,
        LEFTOVER_BLOCKS_WRITES,
        LEFTOVER_BLOCKS_DELETES,
        COUNTER_NOT_SYNCED,
        FOUND_DIRECTORY_TRUSTED,
        LIST_IN_SECOND_FILE,
        USES_JAVA_IO_FILE
    }

    private interface Io<T> {
        T run() throws IOException;
    }

    void open() {
        io(() -> {
            if (flaw == Flaw.USES_JAVA_IO_FILE) {
                return directory.toFile().mkdirs();
            }
            boolean found = Files.exists(directory);
            Files.createDirectories(directory);
            return (found && flaw == Flaw.FOUND_DIRECTORY_TRUSTED) || sync(directory.getParent());
        });
    }

    String readOrNull(String name) {
        return io(() -> Files.exists(directory.resolve(name)) ? Files.readString(directory.resolve(name)) : null);
    }

    List<String> namesEndingIn(String suffix) {
        return io(() -> {
            try (var files = Files.list(directory)) {
                return files.map(file -> file.getFileName().toString())
                        .filter(name -> name.endsWith(suffix))
                        .toList();
            }
        });
    }

    void replace(String name, String text) {
        Path file = directory.resolve(name);
        Path aside = directory.resolve("new.tmp");
        io(() -> {
            if (flaw == Flaw.OVERWRITE_IN_PLACE) {
                return sync(Files.writeString(file, text)) && sync(directory);
            }
            Files.writeString(
                    aside, text, WRITE, TRUNCATE_EXISTING, flaw == Flaw.LEFTOVER_BLOCKS_WRITES ? CREATE_NEW : CREATE);
            if (flaw != Flaw.NO_FILE_SYNC && flaw != Flaw.RENAME_BEFORE_SYNC) {
                sync(aside);
            }
            Files.move(aside, file, flaw == Flaw.RENAME_NOT_ATOMIC ? REPLACE_EXISTING : ATOMIC_MOVE);
            if (flaw == Flaw.RENAME_BEFORE_SYNC) {
                sync(file);
            }
            return flaw == Flaw.NO_DIRECTORY_SYNC || sync(directory);
        });
    }

    void replaceWithoutSync(String name, String text) {
        io(() -> Files.writeString(directory.resolve(name), text));
    }

    void delete(String name) {
        if (flaw == Flaw.LEFTOVER_BLOCKS_DELETES) {
            io(() -> Files.deleteIfExists(Files.move(directory.resolve(name), directory.resolve("new.tmp"))));
            io(() -> sync(directory));
            return;
        }
        io(() -> Files.deleteIfExists(directory.resolve(name))
                && (flaw == Flaw.NO_SYNC_AFTER_DELETE || sync(directory)));
    }

    private static boolean sync(Path path) throws IOException {
        try (var channel = FileChannel.open(path, READ)) {
            channel.force(true);
        }
        return true;
    }

    private static <T> T io(Io<T> io) {
        try {
            return io.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
