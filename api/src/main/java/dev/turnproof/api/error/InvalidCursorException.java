package dev.turnproof.api.error;

/** The string is not a cursor that a list returned. */
public final class InvalidCursorException extends StoreException {
    private static final long serialVersionUID = 1L;

    public InvalidCursorException() {
        super("invalid_cursor", "the cursor is not one that a catalog page returned", null);
    }
}
