package dev.turnproof.tck.internal.harness.pipe;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * The classes that a child JVM loads to open its fixture, from which later ones start in two thirds of the time. A JVM
 * ignores an archive that it cannot use.
 */
final class ClassArchive {
    /** Shared by storages that are in use at once. An archive goes with the storage that made it. */
    private static final Map<Object, ClassArchive> MAKERS = new ConcurrentHashMap<>();

    private static final Duration WRITING = Duration.ofSeconds(20);

    private final Object kindOfChild;
    private final Path scratch;
    private final Path file;
    private boolean mayMake;
    private volatile boolean whole;

    ClassArchive(Collection<String> classPath, Class<?> fixture, Class<?> view, Path scratch) {
        this.kindOfChild = List.of(classPath, fixture.getName(), view.getName());
        this.scratch = scratch;
        this.file = scratch.resolve("classes.jsa");
        // A JVM archives classes only from jars, and only on top of an archive of its own.
        this.mayMake = System.getProperty("java.vm.info", "").contains("sharing")
                && classPath.stream().noneMatch(entry -> Files.isDirectory(Path.of(entry)));
    }

    /** @param child starts a JVM with these further options */
    Pipe start(Function<List<String>, Pipe> child) {
        ClassArchive maker =
                MAKERS.merge(kindOfChild, this, (earlier, next) -> Files.exists(earlier.scratch) ? earlier : next);
        if (maker.equals(this) && mayMake) {
            // A JVM writes its archive as it ends in good order, which the children of rules seldom do.
            whole = child.apply(List.of("-XX:ArchiveClassesAtExit=" + file)).close(WRITING) && Files.exists(file);
        }
        // Only before the first child: after a kill, an orderly close could mend what a rule looks for.
        mayMake = false;
        return child.apply(maker.whole ? List.of("-XX:SharedArchiveFile=" + maker.file) : List.of());
    }
}
