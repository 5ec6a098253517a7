package dev.turnproof.server.internal.http;

import java.util.Locale;

/** The stable name of each refusal, with its status. The engine's and the store's codes keep their spelling. */
public enum ProblemCode {
    INVALID_REQUEST(400),
    INVALID_CURSOR(400),
    UNAUTHORIZED(401),
    CROSS_ORIGIN(403),
    ROUTE_NOT_FOUND(404),
    SESSION_NOT_FOUND(404),
    RUN_NOT_FOUND(404),
    ARTIFACT_NOT_FOUND(404),
    METHOD_NOT_ALLOWED(405),
    ALREADY_EXISTS(409),
    REVISION_CONFLICT(409),
    SESSION_BUSY(409),
    REQUEST_CONFLICT(409),
    NOT_WAITING(409),
    NOTHING_TO_CONTINUE(409),
    QUEUE_FULL(409),
    CURSOR_AHEAD(409),
    TOO_LARGE(413),
    REJECTED(422),
    CORRUPT(500),
    INTERNAL(500),
    STORAGE(503),
    UNCONFIRMED(503),
    STOPPING(503);

    final int status;

    ProblemCode(int status) {
        this.status = status;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
