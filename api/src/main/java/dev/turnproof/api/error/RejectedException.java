package dev.turnproof.api.error;

/** The input is malformed, or outside the limits of the contract or of this store. */
public final class RejectedException extends StoreException {
    private static final long serialVersionUID = 1L;

    public RejectedException(String message) {
        super("rejected", message, null);
    }

    public RejectedException(String message, Throwable cause) {
        super("rejected", message, cause);
    }
}
