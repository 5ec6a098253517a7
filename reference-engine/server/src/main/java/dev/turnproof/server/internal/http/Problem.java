package dev.turnproof.server.internal.http;

import dev.turnproof.api.error.AlreadyExistsException;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.InvalidCursorException;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.error.EngineException;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** An error as RFC 9457 spells it. The cause of a failure goes to the log, because it may name a path or a host. */
public final class Problem extends RuntimeException {

    private static final long serialVersionUID = 1L;
    private static final String STORAGE_FAILED = "storage failed; a write may or may not have happened";

    private final ProblemCode code;
    private final int status;
    private final transient JsonObject json;

    public Problem(ProblemCode code, String detail) {
        this(code, code.status, detail, JsonObject.EMPTY);
    }

    Problem(ProblemCode code, int status, String detail, JsonObject more) {
        this(code, status, detail, more, null);
    }

    private Problem(ProblemCode code, int status, String detail, JsonObject more, @Nullable Throwable cause) {
        super(detail, cause, false, false);
        this.code = code;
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

    public static Problem storageDown() {
        return new Problem(ProblemCode.STORAGE, STORAGE_FAILED);
    }

    public static Problem of(Throwable error) {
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
        if (error instanceof StorageException) {
            return failure(ProblemCode.STORAGE, STORAGE_FAILED, JsonObject.EMPTY, error);
        }
        return error instanceof CorruptRecordException
                ? failure(
                        ProblemCode.CORRUPT,
                        "a stored record is damaged; see the server's log",
                        JsonObject.EMPTY,
                        error)
                : failure(ProblemCode.INTERNAL, "the server failed; see its log", JsonObject.EMPTY, error);
    }

    private static Problem ofEngine(EngineException refusal, String detail) {
        var run = JsonObject.EMPTY.with("runId", refusal.runId());
        return switch (refusal.code()) {
            case ENGINE_CLOSED -> stopping();
            case UNCONFIRMED ->
                failure(
                        ProblemCode.UNCONFIRMED,
                        "storage failed; send it again with the same request id",
                        run,
                        refusal);
            default -> with(ProblemCode.valueOf(refusal.code().name()), detail, run);
        };
    }

    private static Problem with(ProblemCode code, String detail, JsonObject more) {
        return new Problem(code, code.status, detail, more);
    }

    private static Problem failure(ProblemCode code, String detail, JsonObject more, Throwable cause) {
        return new Problem(code, code.status, detail, more, cause);
    }

    public ProblemCode code() {
        return code;
    }

    public int status() {
        return status;
    }

    /** Whether the same request may succeed a moment later. */
    public boolean passing() {
        return status == HttpStatus.SERVICE_UNAVAILABLE_503;
    }

    /** As the signal that ends a stream of the server's own API. */
    public String toFrame() {
        return "event: stream.error\ndata: " + json + "\n\n";
    }

    public JsonObject toJson() {
        return json;
    }
}
