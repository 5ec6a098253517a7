package dev.turnproof.file;

import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.Watchers;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.store.Store;
import java.nio.file.Path;

/**
 * A store on a local directory. A write is on disk before it is acknowledged, and any number of threads, instances and
 * processes may share the directory.
 *
 * <p>Close it when done. Otherwise nothing is lost, but the next list of each scope that was written reads the head of
 * all its sessions.
 */
public final class FileStore implements Store {
    /** Static, so that an append through one instance wakes the watchers of the others. */
    private static final Watchers<Path> WATCHERS = new Watchers<>();

    private final Root root;

    private FileStore(Root root) {
        this.root = root;
    }

    /**
     * Opens the store in the directory, and creates either if it is missing.
     *
     * @throws StorageException if the directory cannot be used or holds a newer format
     */
    public static FileStore open(Path directory) {
        return new FileStore(Root.open(directory));
    }

    @Override
    public SessionRepository sessions(Scope scope) {
        return new FileSessions(root, root.layout().sessions(scope));
    }

    @Override
    public EventLog events(Scope scope) {
        return new FileEvents(root, scope, WATCHERS);
    }

    @Override
    public ArtifactRepository artifacts(Scope scope) {
        return new FileArtifacts(root, scope);
    }

    /** Waits for the calls in progress. Later calls fail with a {@link StorageException}. */
    @Override
    public void close() {
        root.close();
    }
}
