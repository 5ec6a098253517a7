package dev.turnproof.tck.internal.harness.check;

/** The subject cannot be checked at all, as when it does not start. */
public final class CannotRunException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CannotRunException(String message) {
        super(message);
    }
}
