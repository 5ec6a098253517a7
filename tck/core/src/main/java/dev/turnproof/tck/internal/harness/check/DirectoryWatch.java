package dev.turnproof.tck.internal.harness.check;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds out whether a subject keeps its data in the storage directory, by whether that changes while it writes. */
final class DirectoryWatch {
    private static final String KITS_OWN = ".turnproof-";

    private final Path directory;
    private volatile boolean changed;

    DirectoryWatch(Path directory) {
        this.directory = directory;
    }

    boolean hasChanged() {
        return changed;
    }

    <T> T during(Supplier<T> writes) {
        if (changed) {
            return writes.get();
        }
        Map<Path, String> before = state();
        T result = writes.get();
        Map<Path, String> after = state();
        if (!after.containsKey(directory)) {
            before.remove(directory);
        }
        changed = !after.equals(before);
        return result;
    }

    /** Folders count too, since their times show a file that came and went. */
    private Map<Path, String> state() {
        var state = new HashMap<Path, String>();
        try (Stream<Path> all = Files.walk(directory)) {
            all.forEach(path -> state.put(
                    path, path.toFile().lastModified() + " " + path.toFile().length()));
        } catch (IOException | UncheckedIOException e) {
            // A file went away during the walk, and what was seen until then will differ from the other state.
        }
        if (state.keySet().removeIf(this::isKitsOwn)) {
            // The kit itself has set its time.
            state.remove(directory);
        }
        return state;
    }

    private boolean isKitsOwn(Path path) {
        return !path.equals(directory) && String.valueOf(path.getFileName()).startsWith(KITS_OWN);
    }
}
