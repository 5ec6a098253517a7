package dev.turnproof.api.error;

/** The stored revision is not the one that the caller expected. */
public final class RevisionConflictException extends StoreException {
    private static final long serialVersionUID = 1L;

    private final long actualRevision;

    public RevisionConflictException(String sessionId, long actualRevision) {
        super("revision_conflict", "session \"" + sessionId + "\" is at revision " + actualRevision, null);
        this.actualRevision = actualRevision;
    }

    public long actualRevision() {
        return actualRevision;
    }
}
