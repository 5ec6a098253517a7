package dev.turnproof.api.error;

/** There is no such record in this scope. */
public final class NotFoundException extends StoreException {
    private static final long serialVersionUID = 1L;

    public NotFoundException(String id) {
        super("not_found", "\"" + id + "\" was not found", null);
    }
}
