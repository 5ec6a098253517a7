package dev.turnproof.client;

/**
 * The client gave up trying, or its thread was interrupted. This says nothing about the run: a command may have been
 * stored, and is safe to send again under the same request id.
 */
public final class UnreachableException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    UnreachableException(String message, Throwable cause) {
        super(message, cause);
    }

    static UnreachableException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new UnreachableException("interrupted while waiting for the server", cause);
    }
}
