package dev.turnproof.api.error;

/** Storage failed. A write may or may not have happened. */
public final class StorageException extends StoreException {
    private static final long serialVersionUID = 1L;

    public StorageException(String message) {
        super("storage", message, null);
    }

    public StorageException(String message, Throwable cause) {
        super("storage", message, cause);
    }
}
