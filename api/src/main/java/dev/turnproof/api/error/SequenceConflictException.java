package dev.turnproof.api.error;

/** The batch does not start right after the last event of the log. */
public final class SequenceConflictException extends StoreException {
    private static final long serialVersionUID = 1L;

    private final long lastSeq;

    public SequenceConflictException(String runId, long lastSeq) {
        super("sequence_conflict", "the log of run \"" + runId + "\" ends at " + lastSeq, null);
        this.lastSeq = lastSeq;
    }

    public long lastSeq() {
        return lastSeq;
    }
}
