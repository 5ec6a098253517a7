package dev.turnproof.tck.checkpoint;

import dev.turnproof.api.id.Scope;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a list of checkpoints for each thread of a graph. An implementation only translates: it adds no lock, prefix or
 * retry. A saver without tenants ignores the scope.
 */
public interface CheckpointSaver {
    /** Adds the thread's newest checkpoint. */
    Bookmark put(Scope scope, String threadId, SavedCheckpoint checkpoint) throws Exception;

    /** Puts a checkpoint, which may have another id, in the place of one that the thread has. */
    void replace(Scope scope, String threadId, String checkpointId, SavedCheckpoint checkpoint) throws Exception;

    /** @param checkpointId null for the newest */
    Optional<SavedCheckpoint> get(Scope scope, String threadId, @Nullable String checkpointId) throws Exception;

    /** Newest first. */
    List<SavedCheckpoint> list(Scope scope, String threadId) throws Exception;

    /** Empties the thread, and returns what it held, newest first. */
    List<SavedCheckpoint> release(Scope scope, String threadId) throws Exception;

    default void close() throws Exception {}
}
