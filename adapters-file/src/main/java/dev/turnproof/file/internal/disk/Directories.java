package dev.turnproof.file.internal.disk;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Makes changes to directories durable. */
public final class Directories {
    private static final System.Logger LOG = System.getLogger(Directories.class.getName());

    /** Takes the entries of a directory one at a time. */
    public interface Visitor {
        void visit(Path entry) throws IOException;
    }

    private Directories() {}

    /** Syncs the parent even if the directory is there, since whoever made it may have been killed before that. */
    public static void create(Path directory) throws IOException {
        Path parent = directory.getParent();
        if (parent == null) {
            return;
        }
        if (!Files.isDirectory(parent)) {
            create(parent);
        }
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory);
        }
        sync(parent);
    }

    /** Creates a missing directory for its owner alone. One that is there keeps the permissions that its owner chose. */
    public static void createPrivate(Path directory) throws IOException {
        boolean isNew = !exists(directory);
        create(directory);
        if (isNew && hasPermissions(directory)) {
            Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
        }
    }

    /**
     * Keeps other users out of a directory, if it is there, and so away from all that is below it. Its group stays only
     * if it may write, which is how several accounts share one.
     */
    public static void closeToOthers(Path directory) {
        try {
            if (hasPermissions(directory) && Files.isDirectory(directory)) {
                Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(directory);
                boolean shared = permissions.contains(PosixFilePermission.GROUP_WRITE);
                if (permissions.retainAll(PosixFilePermissions.fromString(shared ? "rwxrwx---" : "rwx------"))) {
                    Files.setPosixFilePermissions(directory, permissions);
                }
            }
        } catch (IOException e) {
            LOG.log(System.Logger.Level.WARNING, "Other users may be able to read {0}: {1}", directory, e.toString());
        }
    }

    public static void sync(Path directory) throws IOException {
        try {
            DiskFile.syncDirectory(directory);
        } catch (AccessDeniedException e) {
            // Windows cannot open a directory, and has no other way to sync one.
            LOG.log(System.Logger.Level.TRACE, "cannot sync {0}", directory);
        }
    }

    public static void syncParent(Path path) throws IOException {
        sync(requireNonNull(path.getParent()));
    }

    /** A yes is durable: a caller who retries after a kill takes it to mean that the first attempt worked. */
    public static boolean holds(Path file) throws IOException {
        if (!exists(file)) {
            return false;
        }
        syncParent(file);
        return true;
    }

    /** Unlike {@link Files#exists}, it never takes an error, such as a denied permission, for absence. */
    public static boolean exists(Path path) throws IOException {
        try {
            path.getFileSystem().provider().checkAccess(path);
            return true;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    public static void forEach(Path directory, String suffix, Visitor visitor) throws IOException {
        try (var entries =
                Files.newDirectoryStream(directory, entry -> entry.toString().endsWith(suffix))) {
            for (Path entry : entries) {
                visitor.visit(entry);
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
    }

    private static boolean hasPermissions(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
