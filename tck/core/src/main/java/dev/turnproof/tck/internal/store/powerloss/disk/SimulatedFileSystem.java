package dev.turnproof.tck.internal.store.powerloss.disk;

import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Set;
import java.util.stream.StreamSupport;

final class SimulatedFileSystem extends FileSystem {
    final Volume volume;

    private final FileSystem syntax;
    private final SimulatedProvider provider;

    SimulatedFileSystem(Volume volume, FileSystem syntax) {
        this.volume = volume;
        this.syntax = syntax;
        this.provider = new SimulatedProvider(volume);
    }

    SimulatedPath wrap(Path real) {
        return new SimulatedPath(this, real);
    }

    @Override
    public FileSystemProvider provider() {
        return provider;
    }

    @Override
    public void close() {
        throw volume.refuse("closing the file system");
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public String getSeparator() {
        return syntax.getSeparator();
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return StreamSupport.stream(syntax.getRootDirectories().spliterator(), false)
                .<Path>map(this::wrap)
                .toList();
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        return List.of();
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return Set.of("basic");
    }

    @Override
    public Path getPath(String first, String... more) {
        return wrap(syntax.getPath(first, more));
    }

    @Override
    public PathMatcher getPathMatcher(String syntaxAndPattern) {
        PathMatcher matcher = syntax.getPathMatcher(syntaxAndPattern);
        return path -> matcher.matches(SimulatedPath.realOf(path));
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        throw volume.refuse("owners of files");
    }

    @Override
    public WatchService newWatchService() {
        throw volume.refuse("watching a directory");
    }
}
