package dev.turnproof.server;

import static dev.turnproof.server.Served.frames;
import static dev.turnproof.server.Served.json;
import static dev.turnproof.server.Served.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class A2aTest {

    @AutoClose
    private final Served served = new Served();

    @Test
    void theCardIsOpenAndNamesTheAddressThatWasUsed() {
        var card = served.send(served.request("/.well-known/agent-card.json").header("X-Forwarded-Proto", "https"));

        assertThat(card.body()).contains("\"https://" + served.server.uri().getAuthority() + "/a2a\"");
        assertThat(problem(served.send(served.request("/a2a").POST(HttpRequest.BodyPublishers.noBody()))))
                .isEqualTo("401 unauthorized");
    }

    @Test
    void aMessageIdMakesASendSafeToRepeatAlsoAfterTheTaskHasMovedOn() {
        String params = message("m1", "pay", "");
        String id = send(params).string("id");
        JsonObject done = send(message("m2", " Yes", id));

        assertThat(state(done)).isEqualTo("COMPLETED");
        assertThat(done.array("history").mapObjects(said -> said.string("role")))
                .containsExactly("ROLE_USER", "ROLE_AGENT", "ROLE_USER");
        assertThat(send(params)).isEqualTo(done).isEqualTo(result("GetTask", task(id)));
        assertThat(frames(call("SendStreamingMessage", params))).hasSize(1);
        assertThat(reason(call("SendMessage", message("m3", "yes", id)))).isEqualTo("UNSUPPORTED_OPERATION");
        assertThat(served.payments).hasValue(1);
    }

    @Test
    void onlyAClearYesFromTheTasksOwnTenantApproves() {
        String id = send(message("m1", "pay", "")).string("id");
        String late = message("m2", "", id)
                .replace("\"text\":\"\"", "\"data\":{\"approved\":true,\"interactionId\":\"earlier\"}");

        assertThat(reason(call("SendMessage", message("m2", "yes, but not now", id))))
                .isEqualTo("INVALID_PARAMS");
        assertThat(reason(call("SendMessage", late))).isEqualTo("UNSUPPORTED_OPERATION");
        assertThat(call("SendMessage", message("m2", "hi", "")).body()).contains("waits for input to its task " + id);
        assertThat(reason(call("SendMessage", message("m2", "yes", id), "other-token")))
                .isEqualTo("TASK_NOT_FOUND");
        assertThat(List.of("GetTask", "CancelTask", "SubscribeToTask"))
                .map(method -> reason(call(method, task(id), "other-token")))
                .containsOnly("TASK_NOT_FOUND");
        assertThat(call("ListTasks", "{}", "other-token").body()).contains("\"totalSize\":0");

        assertThat(state(send(message("m2", "no", id)))).isEqualTo("REJECTED");
        assertThat(served.payments).hasValue(0);
    }

    @Test
    void aSubscriberGetsWhatItMissedInTheTaskAndTheRestAsUpdates() {
        String id = send(immediately(message("m1", "slowly", ""))).string("id");
        String queued = send(immediately(message("m2", "hi", ""))).string("id");
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .until(() -> result("GetTask", task(id)).toString().contains("Hello"));
        var stream = CompletableFuture.supplyAsync(() -> frames(call("SubscribeToTask", task(id))));
        Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> served.server.openStreams() == 1);

        assertThat(state(result("GetTask", task(queued)))).isEqualTo("SUBMITTED");
        assertThat(state(result("CancelTask", task(queued)))).isEqualTo("CANCELED");
        served.pieces.addAll(List.of(", you", ""));

        assertThat(stream.join().toString())
                .containsSubsequence("\"task\"", "\"Hello\"", "\", you\"", "\"append\":true", "COMPLETED");
        assertThat(result("GetTask", task(id)).toString()).contains("\"Hello, you\"");
    }

    @Test
    void listsTasksOfAllContextsNewestFirstInPages() {
        List<String> ids = Stream.of("a", "b", "a")
                .map(context -> send(message(UUID.randomUUID().toString(), "hi", "")
                                .replace("\"c\"", "\"" + context + "\""))
                        .string("id"))
                .toList();

        JsonObject first = result("ListTasks", "{\"pageSize\":2}");
        JsonObject second = result(
                "ListTasks",
                JsonObject.EMPTY
                        .with("pageToken", first.string("nextPageToken"))
                        .toString());
        List<JsonObject> tasks = Stream.of(first, second)
                .flatMap(page -> page.array("tasks").mapObjects(task -> task).stream())
                .toList();

        assertThat(tasks).map(task -> task.string("id")).containsExactlyInAnyOrderElementsOf(ids);
        assertThat(tasks)
                .map(task -> task.object("status").string("timestamp"))
                .isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(tasks).noneMatch(task -> task.has("artifacts"));
        assertThat(second.string("nextPageToken")).isEmpty();
        assertThat(result("ListTasks", "{\"context_id\":\"a\"}").integer("totalSize"))
                .isEqualTo(2);
    }

    @Test
    void aLaterListSeesEveryChange() {
        var sessions = served.engine.scope(new Scope("acme")).sessions();
        String done = send(message("m1", "hi", "")).string("id");
        assertThat(listed("{}")).containsExactly(done);
        assertThat(listed("{}")).containsExactly(done);

        String waiting = send(message("m2", "pay", "")).string("id");
        assertThat(listed("{\"status\":\"TASK_STATE_INPUT_REQUIRED\"}")).containsExactly(waiting);
        send(message("m3", "yes", waiting));
        assertThat(listed("{\"status\":\"TASK_STATE_COMPLETED\"}")).containsExactlyInAnyOrder(done, waiting);

        sessions.delete("c");
        String again = send(message("m4", "hi", "")).string("id");
        assertThat(listed("{}")).containsExactly(again);
        sessions.reset("c");
        assertThat(listed("{}")).isEmpty();
    }

    private List<String> listed(String params) {
        return result("ListTasks", params).array("tasks").mapObjects(task -> task.string("id"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    message/send         | {}                    | METHOD_NOT_FOUND
                    GetTask              | {                     | PARSE_ERROR
                    GetTask              | []                    | INVALID_PARAMS
                    GetTask              | {"id":"none"}         | TASK_NOT_FOUND
                    ListTasks            | {"tenant":"other"}    | INVALID_PARAMS
                    ListTasks            | {"pageSize":101}      | INVALID_PARAMS
                    ListTasks            | {"pageToken":"a b"}   | INVALID_PARAMS
                    GetExtendedAgentCard | {}                    | UNSUPPORTED_OPERATION
                    SendMessage          | {"message":{"messageId":"m","role":1,"parts":[{"raw":""}]}} | CONTENT_TYPE_NOT_SUPPORTED
                    """)
    void aBadRequestGetsTheProtocolsError(String method, String params, String reason) {
        assertThat(reason(call(method, params))).isEqualTo(reason);
    }

    @Test
    void aRequestNeedsTheVersionAndJsonAndMayAddASlash() {
        assertThat(reason(served.call("POST", "/a2a/", "{}", "Content-Type", "text/plain")))
                .isEqualTo("CONTENT_TYPE_NOT_SUPPORTED");
        assertThat(reason(served.call("POST", "/a2a", body("ListTasks", "{}")))).isEqualTo("VERSION_NOT_SUPPORTED");
    }

    private static String message(String messageId, String text, String taskId) {
        return """
                {"message":{"messageId":"%s","role":"ROLE_USER","contextId":"c","parts":[{"text":"%s"}],"taskId":"%s"}}""".formatted(messageId, text, taskId);
    }

    private static String immediately(String params) {
        return JsonObject.parse(params)
                .with("configuration", JsonObject.EMPTY.with("returnImmediately", true))
                .toString();
    }

    private static String task(String id) {
        return JsonObject.EMPTY.with("id", id).toString();
    }

    private static String body(String method, String params) {
        return "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"" + method + "\",\"params\":" + params + "}";
    }

    private HttpResponse<String> call(String method, String params) {
        return call(method, params, Served.TOKEN);
    }

    private HttpResponse<String> call(String method, String params, String token) {
        return served.call(
                "POST", "/a2a", body(method, params), "A2A-Version", "1.0", "Authorization", "Bearer " + token);
    }

    private JsonObject result(String method, String params) {
        JsonObject answer = json(call(method, params));
        assertThat(answer.get("error")).isNull();
        return answer.object("result");
    }

    private JsonObject send(String params) {
        return result("SendMessage", params).object("task");
    }

    private static String state(JsonObject task) {
        return task.object("status").string("state").replace("TASK_STATE_", "");
    }

    private static String reason(HttpResponse<String> answer) {
        return json(answer)
                .object("error")
                .array("data")
                .items()
                .get(0)
                .asObject()
                .string("reason");
    }
}
