package dev.turnproof.tck.internal.store.powerloss.disk;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.spi.FileSystemProvider;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;

final class SimulatedProvider extends FileSystemProvider {
    private final Volume volume;

    SimulatedProvider(Volume volume) {
        this.volume = volume;
    }

    @Override
    public String getScheme() {
        return "simulated";
    }

    @Override
    public FileChannel newFileChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
            throws IOException {
        return SimulatedChannel.open(volume, own(path), options);
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        return newFileChannel(path, options);
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path directory, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        var entries = new ArrayList<Path>();
        for (String name : volume.list(own(directory))) {
            if (filter.accept(directory.resolve(name))) {
                entries.add(directory.resolve(name));
            }
        }
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return entries.iterator();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void createDirectory(Path directory, FileAttribute<?>... attributes) throws IOException {
        volume.create(own(directory), true);
    }

    @Override
    public void delete(Path path) throws IOException {
        volume.delete(own(path));
    }

    @Override
    public void copy(Path source, Path target, CopyOption... options) throws IOException {
        synchronized (volume) {
            if (isSameFile(source, target)) {
                return;
            }
            Node original = volume.require(own(source));
            if (List.of(options).contains(REPLACE_EXISTING)) {
                deleteIfExists(target);
            }
            volume.write(
                    own(target), volume.create(own(target), original.directory), 0, original.read(0, original.size()));
        }
    }

    /** Like the JDK, it deletes the target first unless the move is atomic. */
    @Override
    public void move(Path source, Path target, CopyOption... options) throws IOException {
        synchronized (volume) {
            boolean atomic = List.of(options).contains(ATOMIC_MOVE);
            if (!atomic && List.of(options).contains(REPLACE_EXISTING) && !isSameFile(source, target)) {
                deleteIfExists(target);
            }
            volume.move(own(source), own(target), atomic);
        }
    }

    @Override
    public boolean isSameFile(Path one, Path other) throws IOException {
        return other instanceof SimulatedPath path && volume.require(own(one)).equals(volume.find(path));
    }

    @Override
    public boolean isHidden(Path path) {
        return false;
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        volume.require(own(path));
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        if (type != BasicFileAttributes.class) {
            throw volume.refuse(type.getSimpleName());
        }
        synchronized (volume) {
            Node node = volume.require(own(path));
            return type.cast(new Attributes(node, node.directory, node.size(), FileTime.from(Instant.now())));
        }
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) {
        throw volume.refuse("attributes by name");
    }

    @Override
    public void setAttribute(Path path, String attribute, Object value, LinkOption... options) {
        throw volume.refuse("attributes by name");
    }

    @Override
    public <V extends FileAttributeView> V getFileAttributeView(Path path, Class<V> type, LinkOption... options) {
        throw volume.refuse(type.getSimpleName());
    }

    @Override
    public AsynchronousFileChannel newAsynchronousFileChannel(
            Path path, Set<? extends OpenOption> options, ExecutorService executor, FileAttribute<?>... attributes) {
        throw volume.refuse("AsynchronousFileChannel");
    }

    @Override
    public void createLink(Path link, Path existing) {
        throw volume.refuse("links");
    }

    @Override
    public void createSymbolicLink(Path link, Path target, FileAttribute<?>... attributes) {
        throw volume.refuse("links");
    }

    @Override
    public FileStore getFileStore(Path path) {
        throw volume.refuse("Files.getFileStore");
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
        throw volume.refuse("URIs");
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        throw volume.refuse("URIs");
    }

    @Override
    public Path getPath(URI uri) {
        throw volume.refuse("URIs");
    }

    private static SimulatedPath own(Path path) {
        if (path instanceof SimulatedPath simulated) {
            return simulated;
        }
        throw new ProviderMismatchException();
    }
}
