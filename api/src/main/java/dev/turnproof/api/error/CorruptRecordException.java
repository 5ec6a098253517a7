package dev.turnproof.api.error;

/** A stored record is damaged. It never reads as absent, empty or shorter. */
public final class CorruptRecordException extends StoreException {
    private static final long serialVersionUID = 1L;

    public CorruptRecordException(String message) {
        super("corrupt", message, null);
    }

    public CorruptRecordException(String message, Throwable cause) {
        super("corrupt", message, cause);
    }
}
