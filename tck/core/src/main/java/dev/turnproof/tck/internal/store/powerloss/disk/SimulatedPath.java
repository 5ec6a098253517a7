package dev.turnproof.tck.internal.store.powerloss.disk;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import org.jspecify.annotations.Nullable;

/** A path on a simulated disk. A real path supplies the syntax and is never opened. */
record SimulatedPath(SimulatedFileSystem fileSystem, Path real) implements Path {
    @Override
    public SimulatedFileSystem getFileSystem() {
        return fileSystem;
    }

    @Override
    public boolean isAbsolute() {
        return real.isAbsolute();
    }

    @Override
    public @Nullable Path getRoot() {
        return wrapIfAny(real.getRoot());
    }

    @Override
    public @Nullable Path getFileName() {
        return wrapIfAny(real.getFileName());
    }

    @Override
    public @Nullable SimulatedPath getParent() {
        return wrapIfAny(real.getParent());
    }

    @Override
    public int getNameCount() {
        return real.getNameCount();
    }

    @Override
    public Path getName(int index) {
        return fileSystem.wrap(real.getName(index));
    }

    @Override
    public Path subpath(int beginIndex, int endIndex) {
        return fileSystem.wrap(real.subpath(beginIndex, endIndex));
    }

    @Override
    public boolean startsWith(Path other) {
        return other instanceof SimulatedPath path && real.startsWith(path.real);
    }

    @Override
    public boolean endsWith(Path other) {
        return other instanceof SimulatedPath path && real.endsWith(path.real);
    }

    @Override
    public SimulatedPath normalize() {
        return fileSystem.wrap(real.normalize());
    }

    @Override
    public Path resolve(Path other) {
        return fileSystem.wrap(real.resolve(realOf(other)));
    }

    @Override
    public Path relativize(Path other) {
        return fileSystem.wrap(real.relativize(realOf(other)));
    }

    @Override
    public SimulatedPath toAbsolutePath() {
        return fileSystem.wrap(real.toAbsolutePath());
    }

    @Override
    public Path toRealPath(LinkOption... options) throws IOException {
        fileSystem.volume.require(this);
        return toAbsolutePath().normalize();
    }

    @Override
    public URI toUri() {
        throw fileSystem.volume.refuse("Path.toUri");
    }

    @Override
    public File toFile() {
        throw fileSystem.volume.refuse("Path.toFile");
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
        throw fileSystem.volume.refuse("watching a directory");
    }

    @Override
    public int compareTo(Path other) {
        return real.compareTo(realOf(other));
    }

    @Override
    public String toString() {
        return real.toString();
    }

    /** Takes a real path too, as in {@code directory.resolve(Path.of("name"))}. */
    static Path realOf(Path path) {
        return path instanceof SimulatedPath simulated ? simulated.real : path;
    }

    private @Nullable SimulatedPath wrapIfAny(@Nullable Path path) {
        return path == null ? null : fileSystem.wrap(path);
    }
}
