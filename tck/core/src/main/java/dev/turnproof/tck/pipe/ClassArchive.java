package dev.turnproof.tck.pipe;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * The classes that one child JVM had loaded when it ended in good order, from which later ones start in two thirds of
 * the time. A JVM ignores an archive that it cannot use.
 */
final class ClassArchive {
    /** For all storages, each of which would otherwise start slowly until one of its own children has ended. */
    private static final Map<Object, Path> WHOLE = new ConcurrentHashMap<>();

    private final Object kindOfChild;
    private final Path scratch;
    private final boolean possible;

    ClassArchive(Collection<String> classPath, Class<?> fixture, Class<?> view, Path scratch) {
        this.kindOfChild = List.of(classPath, fixture.getName(), view.getName());
        this.scratch = scratch;
        // A JVM archives classes only from jars, and only on top of an archive of its own.
        this.possible = System.getProperty("java.vm.info", "").contains("sharing")
                && classPath.stream().noneMatch(entry -> Files.isDirectory(Path.of(entry)));
    }

    /** @param child starts a JVM with these further options */
    Pipe start(Function<List<String>, Pipe> child) {
        if (!possible) {
            return child.apply(List.of());
        }
        Path whole = WHOLE.get(kindOfChild);
        if (whole != null && Files.exists(whole)) {
            return child.apply(List.of("-XX:SharedArchiveFile=" + whole));
        }
        // Each writes a file of its own, since a kill may leave half of one.
        Path file = scratch.resolve(UUID.randomUUID() + ".jsa");
        Pipe pipe = child.apply(List.of("-XX:ArchiveClassesAtExit=" + file));
        pipe.onOrderlyExit(() -> WHOLE.put(kindOfChild, file));
        return pipe;
    }
}
