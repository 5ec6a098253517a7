package dev.turnproof.server.internal.a2a;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonNumber;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.server.internal.http.Body;
import dev.turnproof.server.internal.http.Exchange;
import dev.turnproof.server.internal.http.Problem;
import java.util.Locale;
import org.eclipse.jetty.http.HttpStatus;

/** Takes a JSON-RPC request to its method, and turns a refusal into a JSON-RPC error. */
public final class A2aEndpoint {

    public static final String PATH = "/a2a";

    static final String VERSION = "1.0";

    /** Data parts and metadata are the client's own JSON. */
    private static final int MOST_VALUES = 100_000;

    private A2aEndpoint() {}

    public static void call(Exchange exchange, ScopedEngine engine, TaskIndex index) {
        RpcId id = RpcId.UNKNOWN;
        try {
            JsonObject request = read(exchange);
            id = idOf(request);
            if (!Json.of("2.0").equals(request.get("jsonrpc"))
                    || !(request.get("method") instanceof JsonString method)) {
                throw new RpcError(RpcError.Kind.INVALID_REQUEST, "a request has \"jsonrpc\": \"2.0\" and a method");
            }
            requireVersion(exchange);
            JsonObject params = request.optional("params", Params::of).orElse(JsonObject.EMPTY);
            if (Params.text(params, "tenant").isPresent()) {
                throw new RejectedException("the token decides the tenant, so leave that field out");
            }
            dispatch(method.value(), new TaskMethods(exchange, engine, id, params), index);
        } catch (RuntimeException e) {
            exchange.send(HttpStatus.OK_200, id.error(translate(e)));
        }
    }

    private static void dispatch(String method, TaskMethods tasks, TaskIndex index) {
        switch (method) {
            case "SendMessage" -> tasks.send(false);
            case "SendStreamingMessage" -> tasks.send(true);
            case "GetTask" -> tasks.get();
            case "ListTasks" ->
                tasks.exchange().inTurn(() -> tasks.reply(TaskList.page(tasks.engine(), index, tasks.params())));
            case "CancelTask" -> tasks.cancel();
            case "SubscribeToTask" -> tasks.subscribe();
            case "CreateTaskPushNotificationConfig",
                    "GetTaskPushNotificationConfig",
                    "ListTaskPushNotificationConfigs",
                    "DeleteTaskPushNotificationConfig" -> throw noPushNotifications();
            case "GetExtendedAgentCard" ->
                throw new RpcError(RpcError.Kind.UNSUPPORTED_OPERATION, "this agent has no extended card");
            default -> throw new RpcError(RpcError.Kind.METHOD_NOT_FOUND, "A2A " + VERSION + " has no such method");
        }
    }

    static RpcError noPushNotifications() {
        return new RpcError(RpcError.Kind.PUSH_NOTIFICATION_NOT_SUPPORTED, "this agent sends no push notifications");
    }

    private static JsonObject read(Exchange exchange) {
        if (!exchange.header("Content-Type")
                .orElse(Exchange.JSON)
                .toLowerCase(Locale.ROOT)
                .contains("json")) {
            throw new RpcError(RpcError.Kind.CONTENT_TYPE_NOT_SUPPORTED, "send \"Content-Type: application/json\"");
        }
        Json body;
        try {
            body = Body.read(exchange, MOST_VALUES, json -> json);
        } catch (Problem e) {
            throw new RpcError(RpcError.Kind.PARSE_ERROR, String.valueOf(e.getMessage()));
        }
        if (body instanceof JsonObject request) {
            return request;
        }
        throw new RpcError(RpcError.Kind.INVALID_REQUEST, "a request is one JSON object");
    }

    /** A2A has no notifications. Every update repeats the id, so it is kept short. */
    private static RpcId idOf(JsonObject request) {
        Json id = request.get("id");
        if (!(id instanceof JsonString || id instanceof JsonNumber || id == JsonLiteral.NULL)
                || id == null
                || id.encodedSize() > Limits.ID_BYTES) {
            throw new RpcError(
                    RpcError.Kind.INVALID_REQUEST,
                    "a request's id is a string or a number of at most " + Limits.ID_BYTES + " bytes");
        }
        return new RpcId(id);
    }

    /** The specification reads no version as 0.3, and ignores a patch number. */
    private static void requireVersion(Exchange exchange) {
        String version = exchange.header("A2A-Version")
                .or(() -> exchange.query("A2A-Version"))
                .orElse("");
        if (!version.equals(VERSION) && !version.startsWith(VERSION + ".")) {
            throw new RpcError(
                    RpcError.Kind.VERSION_NOT_SUPPORTED,
                    "this agent speaks only A2A " + VERSION + "; send \"A2A-Version: " + VERSION + "\"");
        }
    }

    /** A failure of the server keeps its HTTP status, which is what proxies and retries go by. */
    private static RpcError translate(RuntimeException error) {
        if (error instanceof RpcError known) {
            return known;
        }
        if (error instanceof JsonException) {
            return new RpcError(RpcError.Kind.INVALID_PARAMS, String.valueOf(error.getMessage()));
        }
        Problem refusal = Problem.of(error);
        if (refusal.status() >= HttpStatus.INTERNAL_SERVER_ERROR_500) {
            throw error;
        }
        return RpcError.of(refusal);
    }
}
