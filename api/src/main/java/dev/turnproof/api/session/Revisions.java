package dev.turnproof.api.session;

import dev.turnproof.api.error.NotFoundException;
import dev.turnproof.api.error.RevisionConflictException;
import java.util.Optional;

/** The check that an update, an append and a delete share. */
public final class Revisions {
    private Revisions() {}

    /**
     * @param stored the session's revision, or empty if there is no such session
     * @throws NotFoundException if it is empty
     * @throws RevisionConflictException if it is not the expected one
     */
    public static void require(String sessionId, Optional<Long> stored, long expected) {
        long actual = stored.orElseThrow(() -> new NotFoundException(sessionId));
        if (actual != expected) {
            throw new RevisionConflictException(sessionId, actual);
        }
    }
}
