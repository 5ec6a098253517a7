package dev.turnproof.server.internal.a2a;

import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.server.internal.http.Problem;

/** A JSON-RPC error, with the codes of JSON-RPC 2.0 and of A2A. */
final class RpcError extends RuntimeException {

    private static final long serialVersionUID = 1L;

    /** An A2A error's name is the {@code reason} of its details. */
    enum Kind {
        PARSE_ERROR(-32700),
        INVALID_REQUEST(-32600),
        METHOD_NOT_FOUND(-32601),
        INVALID_PARAMS(-32602),
        INTERNAL_ERROR(-32603),
        TASK_NOT_FOUND(-32001),
        TASK_NOT_CANCELABLE(-32002),
        PUSH_NOTIFICATION_NOT_SUPPORTED(-32003),
        UNSUPPORTED_OPERATION(-32004),
        CONTENT_TYPE_NOT_SUPPORTED(-32005),
        VERSION_NOT_SUPPORTED(-32009);

        private final int code;

        Kind(int code) {
            this.code = code;
        }
    }

    private final Kind kind;

    RpcError(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    /** Also for another scope's task. */
    static RpcError taskNotFound() {
        return new RpcError(Kind.TASK_NOT_FOUND, "there is no such task");
    }

    static RpcError of(Problem problem) {
        String message = problem.code() + ": " + problem.getMessage();
        return switch (problem.code()) {
            case SESSION_NOT_FOUND, RUN_NOT_FOUND -> taskNotFound();
            case SESSION_BUSY, NOT_WAITING, QUEUE_FULL -> new RpcError(Kind.UNSUPPORTED_OPERATION, message);
            case REJECTED, REQUEST_CONFLICT -> new RpcError(Kind.INVALID_PARAMS, message);
            default -> new RpcError(Kind.INTERNAL_ERROR, message);
        };
    }

    JsonObject toJson() {
        JsonObject details = JsonObject.EMPTY
                .with("@type", "type.googleapis.com/google.rpc.ErrorInfo")
                .with("reason", kind.name())
                .with("domain", "a2a-protocol.org");
        return JsonObject.EMPTY
                .with("code", kind.code)
                .with("message", getMessage())
                .with("data", JsonArray.of(details));
    }
}
