package dev.turnproof.server;

import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.InvalidCursorException;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.error.EngineException;
import java.lang.System.Logger.Level;
import org.eclipse.jetty.http.HttpStatus;

/** An error as RFC 9457 spells it. The cause of a failure goes to the log, because it may name a path or a host. */
final class Problem extends RuntimeException {

    private static final long serialVersionUID = 1L;
    private static final System.Logger LOG = System.getLogger(EngineServer.class.getName());

    private final int status;
    private final transient JsonObject json;

    Problem(ProblemCode code, String detail) {
        this(code, code.status, detail, JsonObject.EMPTY);
    }

    Problem(ProblemCode code, int status, String detail, JsonObject more) {
        super(detail, null, false, false);
        this.status = status;
        this.json = JsonObject.EMPTY
                .with("title", HttpStatus.getMessage(status))
                .with("status", status)
                .with("code", code.toString())
                .with("detail", detail)
                .withAll(more);
    }

    static Problem stopping() {
        return new Problem(ProblemCode.STOPPING, "the server is stopping; try again");
    }

    static Problem of(Throwable error) {
        String detail = String.valueOf(error.getMessage());
        if (error instanceof Problem problem) {
            return problem;
        } else if (error instanceof EngineException refusal) {
            return ofEngine(refusal, detail);
        } else if (error instanceof RevisionConflictException conflict) {
            var actual = JsonObject.EMPTY.with("actualRevision", conflict.actualRevision());
            return with(ProblemCode.REVISION_CONFLICT, detail, actual);
        } else if (error instanceof AlreadyExistsException) {
            return new Problem(ProblemCode.ALREADY_EXISTS, detail);
        } else if (error instanceof InvalidCursorException) {
            return new Problem(ProblemCode.INVALID_CURSOR, detail);
        } else if (error instanceof RejectedException) {
            return new Problem(ProblemCode.REJECTED, detail);
        }
        LOG.log(Level.ERROR, "a request failed", error);
        if (error instanceof StorageException) {
            return new Problem(ProblemCode.STORAGE, "storage failed; a write may or may not have happened");
        }
        return error instanceof CorruptRecordException
                ? new Problem(ProblemCode.CORRUPT, "a stored record is damaged; see the server's log")
                : new Problem(ProblemCode.INTERNAL, "the server failed; see its log");
    }

    private static Problem ofEngine(EngineException refusal, String detail) {
        var run = JsonObject.EMPTY.with("runId", refusal.runId());
        return switch (refusal.code()) {
            case ENGINE_CLOSED -> stopping();
            case UNCONFIRMED -> {
                LOG.log(Level.ERROR, "a command could not be confirmed", refusal);
                yield with(ProblemCode.UNCONFIRMED, "storage failed; send it again with the same request id", run);
            }
            default -> with(ProblemCode.valueOf(refusal.code().name()), detail, run);
        };
    }

    private static Problem with(ProblemCode code, String detail, JsonObject more) {
        return new Problem(code, code.status, detail, more);
    }

    int status() {
        return status;
    }

    /** Whether the same request may succeed a moment later. */
    boolean passing() {
        return status == HttpStatus.SERVICE_UNAVAILABLE_503;
    }

    JsonObject toJson() {
        return json;
    }
}
