package dev.turnproof.api.sse;

/** An event or a line that is larger than the parser may hold. The stream cannot be read further. */
public final class SseLimitException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    SseLimitException(int limit) {
        super("a server-sent event is larger than the limit of " + limit + " bytes");
    }
}
