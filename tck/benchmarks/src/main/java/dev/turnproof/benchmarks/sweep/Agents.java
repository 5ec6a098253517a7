package dev.turnproof.benchmarks.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.benchmarks.report.Report;
import dev.turnproof.benchmarks.stage.EngineHistory;
import dev.turnproof.benchmarks.stage.InstantModel;
import dev.turnproof.benchmarks.stage.Node;
import dev.turnproof.benchmarks.stage.Site;
import dev.turnproof.benchmarks.stage.Texts;
import dev.turnproof.benchmarks.timing.Operation;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.UUID;
import java.util.stream.IntStream;

/** The server's AG-UI and A2A endpoints. Each request is encoded before it is timed. */
public final class Agents {
    private static final int CONTEXTS = 1_000;
    private static final int PAGE = 50;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Sweep sweep;
    private final Node node;

    private Agents(Sweep sweep, Node node) {
        this.sweep = sweep;
        this.node = node;
    }

    public static void measure(Site site, Report report) throws Exception {
        try (Node node = Node.start(InstantModel.engine(site.store()))) {
            var agents = new Agents(new Sweep(site, report, "Agents"), node);
            agents.listScope();
            for (int size : Sweep.HISTORIES) {
                agents.agUi(size);
                agents.a2a(size);
            }
        }
    }

    /** Filling the scope through the endpoint also warms the server up. */
    private void listScope() throws Exception {
        for (int i = 0; i < CONTEXTS; i++) {
            send(UUID.randomUUID().toString());
        }
        sweep.time("A2A ListTasks, 1,000 contexts", () -> call("ListTasks", JsonObject.EMPTY));
    }

    /** A stock client sends its whole thread with each prompt. */
    private void agUi(int size) {
        String id = session(size);
        JsonArray thread = JsonArray.of(
                IntStream.rangeClosed(0, size).boxed().toList(),
                i -> JsonObject.EMPTY
                        .with("id", "m" + i)
                        .with("role", i % 2 == 0 ? "user" : "assistant")
                        .with("content", Texts.message(i)));
        sweep.time(
                "AG-UI run" + Sweep.messages(size),
                Operation.on(
                        () -> JsonObject.EMPTY
                                .with("threadId", id)
                                .with("runId", UUID.randomUUID().toString())
                                .with("messages", thread)
                                .toBytes(),
                        body -> post("/ag-ui", body, "RUN_FINISHED")));
    }

    private void a2a(int size) throws Exception {
        String id = session(size);
        // The copied turns have no logs, so the page that is listed must be of real ones.
        for (int i = 0; i < PAGE; i++) {
            send(id);
        }
        sweep.time("A2A SendMessage" + Sweep.messages(size), () -> send(id));
        JsonObject task = JsonObject.EMPTY.with("id", send(id).object("task").string("id"));
        sweep.time("A2A GetTask" + Sweep.messages(size), () -> call("GetTask", task));
        JsonObject context = JsonObject.EMPTY.with("contextId", id);
        sweep.time("A2A ListTasks" + Sweep.messages(size), () -> call("ListTasks", context));
    }

    private JsonObject send(String context) throws Exception {
        JsonObject message = JsonObject.EMPTY
                .with("messageId", UUID.randomUUID().toString())
                .with("contextId", context)
                .with("role", "ROLE_USER")
                .with("parts", JsonArray.of(JsonObject.EMPTY.with("text", Texts.message(0))));
        return call("SendMessage", JsonObject.EMPTY.with("message", message));
    }

    private JsonObject call(String method, JsonObject params) throws Exception {
        Json request = JsonObject.EMPTY
                .with("jsonrpc", "2.0")
                .with("id", 1)
                .with("method", method)
                .with("params", params);
        return JsonObject.parse(post("/a2a", request.toBytes(), "TASK_STATE_COMPLETED"))
                .object("result");
    }

    private String post(String path, byte[] body, String signOfSuccess) throws Exception {
        String answer = http.send(
                        HttpRequest.newBuilder(node.server().uri().resolve(path))
                                .header("Authorization", "Bearer " + Node.TOKEN)
                                .header("Content-Type", "application/json")
                                .header("A2A-Version", "1.0")
                                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                                .build(),
                        HttpResponse.BodyHandlers.ofString(UTF_8))
                .body();
        if (!answer.contains(signOfSuccess)) {
            throw new IOException(path + " answered " + answer);
        }
        return answer;
    }

    private String session(int messages) {
        return EngineHistory.start(node.engine(), sweep.site().store(), messages)
                .id();
    }
}
