package dev.turnproof.api.error;

/** The id is taken. */
public final class AlreadyExistsException extends StoreException {
    private static final long serialVersionUID = 1L;

    public AlreadyExistsException(String id) {
        super("already_exists", "\"" + id + "\" already exists", null);
    }
}
