package dev.turnproof.tck.http.internal.a2a;

import static dev.turnproof.tck.http.internal.agent.AgentJson.object;
import static dev.turnproof.tck.http.internal.agent.AgentJson.string;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.http.internal.agent.AgentAddress;
import dev.turnproof.tck.http.internal.agent.AgentException;
import dev.turnproof.tck.http.internal.agent.AgentJson;
import dev.turnproof.tck.http.internal.agent.AgentResponse;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** One scope's calls of an agent, in the binding that its card offers. */
record A2aClient(AgentAddress address, AgentCard card, Scope scope) {
    /** The operations that the kit uses, with their names in the two bindings. */
    enum Method {
        SEND("SendMessage", "POST", "/message:send"),
        STREAM("SendStreamingMessage", "POST", "/message:stream"),
        GET("GetTask", "GET", "/tasks/{id}"),
        LIST("ListTasks", "GET", "/tasks?contextId={contextId}"),
        CANCEL("CancelTask", "POST", "/tasks/{id}:cancel"),
        SUBSCRIBE("SubscribeToTask", "POST", "/tasks/{id}:subscribe");

        private final String rpcName;
        private final String verb;
        private final String path;

        Method(String rpcName, String verb, String path) {
            this.rpcName = rpcName;
            this.verb = verb;
            this.path = path;
        }
    }

    static JsonObject message(String messageId, JsonObject... parts) {
        return JsonObject.EMPTY
                .with("messageId", messageId)
                .with("role", "ROLE_USER")
                .with("parts", JsonArray.of(parts));
    }

    static JsonObject text(String text) {
        return JsonObject.EMPTY.with("text", text);
    }

    /** Without streams, a new task is asked for at once and then polled, so that it has an id to be cancelled by. */
    TaskView send(JsonObject message) {
        JsonObject params = JsonObject.EMPTY.with("message", message);
        boolean continues = message.has("taskId");
        if (card.streams()) {
            return new TaskView(this, open(Method.STREAM, params), continues);
        }
        JsonObject configuration = JsonObject.EMPTY.with("returnImmediately", !continues);
        return new TaskView(this, open(Method.SEND, params.with("configuration", configuration)), false);
    }

    TaskView subscribe(String taskId) {
        return new TaskView(this, open(Method.SUBSCRIBE, JsonObject.EMPTY.with("id", taskId)), false);
    }

    TaskState get(String taskId) {
        return TaskState.of(call(Method.GET, JsonObject.EMPTY.with("id", taskId)));
    }

    TaskState cancel(String taskId) {
        return TaskState.of(call(Method.CANCEL, JsonObject.EMPTY.with("id", taskId)));
    }

    List<String> list(String contextId) {
        return AgentJson.objects(call(Method.LIST, JsonObject.EMPTY.with("contextId", contextId)), "tasks").stream()
                .map(task -> string(task, "id"))
                .toList();
    }

    /** What a response or an event of a stream holds, without the binding's envelope. */
    JsonObject result(JsonObject json) {
        if (json.get("error") instanceof JsonObject error) {
            throw new AgentException("error " + error.get("code") + ": " + string(error, "message"));
        }
        return isRpc() ? object(json, "result") : json;
    }

    private JsonObject call(Method method, JsonObject params) {
        try (var response = open(method, params)) {
            return result(response.next().orElseThrow(() -> new AgentException("the answer is empty")));
        }
    }

    private AgentResponse open(Method method, JsonObject params) {
        boolean streams = method == Method.STREAM || method == Method.SUBSCRIBE;
        HttpRequest.Builder request = address.request(
                        scope, address.uri().resolve(isRpc() ? card.path() : restPath(method, params)))
                .header("A2A-Version", AgentCard.VERSION)
                .header("Accept", streams ? "text/event-stream" : "application/json");
        JsonObject body = params.with("tenant", card.tenant().isEmpty() ? null : card.tenant());
        if (isRpc()) {
            return AgentResponse.toPost(
                    request,
                    JsonObject.EMPTY
                            .with("jsonrpc", "2.0")
                            .with("id", 1)
                            .with("method", method.rpcName)
                            .with("params", body));
        }
        return method.verb.equals("GET") ? AgentResponse.to(request) : AgentResponse.toPost(request, body);
    }

    private String restPath(Method method, JsonObject params) {
        return card.path().replaceFirst("/?(\\?.*)?$", "")
                + (card.tenant().isEmpty() ? "" : "/" + encoded(card.tenant()))
                + method.path
                        .replace("{id}", encoded(string(params, "id")))
                        .replace("{contextId}", encoded(string(params, "contextId")));
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    private boolean isRpc() {
        return card.binding().equals(AgentCard.JSON_RPC);
    }
}
