package dev.turnproof.file.internal.disk;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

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
}
