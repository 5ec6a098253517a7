package dev.turnproof.tck.internal.store.powerloss.disk;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The system calls of a simulated disk. Its monitor guards its nodes, journal and locks. */
final class Volume {
    final Journal journal;
    final List<SimulatedLock> locks = new ArrayList<>();
    volatile @Nullable String unsupported;

    private final Nodes nodes;

    Volume(Nodes nodes, Journal journal) {
        this.nodes = nodes;
        this.journal = journal;
    }

    UnsupportedOperationException refuse(String what) {
        unsupported = what;
        return new UnsupportedOperationException("the simulated disk does not support " + what);
    }

    synchronized @Nullable Node find(SimulatedPath path) {
        Node node = nodes.get(Nodes.ROOT, true);
        for (Path name : path.real().toAbsolutePath().normalize()) {
            node = node.entries.get(name.toString());
            if (node == null) {
                return null;
            }
        }
        return node;
    }

    Node require(SimulatedPath path) throws NoSuchFileException {
        Node node = find(path);
        if (node == null) {
            throw new NoSuchFileException(path.toString());
        }
        return node;
    }

    synchronized List<String> list(SimulatedPath path) throws IOException {
        return List.copyOf(directory(path).entries.keySet());
    }

    synchronized Node create(SimulatedPath path, boolean directory) throws IOException {
        if (find(path) != null) {
            throw new FileAlreadyExistsException(path.toString());
        }
        Change.Name name = nameOf(path);
        Node node = nodes.create(directory);
        journal.beginStep("creating " + shown(path));
        apply(new Change.Naming(node.id, directory, null, name));
        return node;
    }

    synchronized void delete(SimulatedPath path) throws IOException {
        Node node = removable(path);
        Change.Name name = nameOf(path);
        journal.beginStep("deleting " + shown(path));
        apply(new Change.Naming(node.id, node.directory, name, null));
    }

    synchronized void move(SimulatedPath from, SimulatedPath to, boolean replace) throws IOException {
        Node node = require(from);
        Node present = find(to);
        if (node.equals(present)) {
            return;
        }
        if (present != null && (!replace || removable(to).directory != node.directory)) {
            throw new FileAlreadyExistsException(to.toString());
        }
        var change = new Change.Naming(node.id, node.directory, nameOf(from), nameOf(to));
        journal.beginStep("renaming " + shown(from) + " to " + shown(to));
        apply(change);
    }

    synchronized void write(SimulatedPath path, Node file, long position, byte[] bytes) {
        if (bytes.length == 0) {
            return;
        }
        int end = Math.toIntExact(position + bytes.length);
        int start = end - bytes.length;
        journal.beginStep("writing " + bytes.length + " bytes to " + shown(path));
        if (end > file.size()) {
            apply(new Change.Size(file.id, end, true));
        }
        for (int from = start; from < end; ) {
            int to = Math.min(end, from - from % Change.SECTOR + Change.SECTOR);
            apply(new Change.Data(file.id, from, Arrays.copyOfRange(bytes, from - start, to - start)));
            from = to;
        }
    }

    synchronized void truncate(SimulatedPath path, Node file, long size) {
        if (size < file.size()) {
            journal.beginStep("truncating " + shown(path) + " to " + size + " bytes");
            apply(new Change.Size(file.id, (int) size, false));
        }
    }

    synchronized void sync(SimulatedPath path, Node node) {
        journal.beginStep("syncing " + shown(path));
        journal.sync(change -> change.syncedWith().contains(node.id));
    }

    private void apply(Change change) {
        change.applyTo(nodes);
        journal.add(change);
    }

    private Node removable(SimulatedPath path) throws IOException {
        Node node = require(path);
        if (!node.entries.isEmpty()) {
            throw new DirectoryNotEmptyException(path.toString());
        }
        return node;
    }

    private Node directory(SimulatedPath path) throws IOException {
        Node node = require(path);
        if (!node.directory) {
            throw new NotDirectoryException(path.toString());
        }
        return node;
    }

    private Change.Name nameOf(SimulatedPath path) throws IOException {
        SimulatedPath full = path.toAbsolutePath().normalize();
        SimulatedPath parent = full.getParent();
        if (parent == null) {
            throw new FileSystemException(path.toString(), null, "is the root");
        }
        return new Change.Name(directory(parent).id, shown(full));
    }

    private static String shown(SimulatedPath path) {
        return String.valueOf(path.real().getFileName());
    }
}
