package dev.turnproof.api.artifact;

import dev.turnproof.api.error.AlreadyExistsException;
import java.util.List;
import java.util.Optional;

/**
 * The write-once files of one scope, filed by session. They need no session record. Calls block, are thread-safe and
 * atomic, and a refused one changes nothing.
 */
public interface ArtifactRepository {
    /**
     * Stores 0 bytes to 64 MiB. The array stays the caller's.
     *
     * @throws AlreadyExistsException if the session has an artifact of that id
     */
    void put(String sessionId, Artifact artifact, byte[] content);

    Optional<StoredArtifact> read(String sessionId, String artifactId);

    /** The session's artifacts in the order they were put. */
    List<Artifact> list(String sessionId);

    /** Removes all of the session's artifacts. Purging nothing succeeds. */
    void purge(String sessionId);
}
