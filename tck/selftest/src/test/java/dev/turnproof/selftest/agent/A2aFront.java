package dev.turnproof.selftest.agent;

import com.sun.net.httpserver.HttpExchange;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.http.subject.A2aAgent;
import dev.turnproof.tck.runtime.RuntimeFixture;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.TurnEnd;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A runtime behind A2A's JSON-RPC binding. */
final class A2aFront extends Front {
    private static final JsonObject CARD = JsonObject.parse("""
            {"capabilities": {"streaming": true},
             "supportedInterfaces": [{"url": "/a2a", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}]}""");

    private final Map<String, Task> tasks = new ConcurrentHashMap<>();
    private final Map<String, String> latestTasks = new ConcurrentHashMap<>();
    private final Map<String, String> questions = new ConcurrentHashMap<>();
    private final Set<String> namedContexts = ConcurrentHashMap.newKeySet();

    private record Task(String id, Scope owner, String context, CompletableFuture<TurnEnd> end) {
        Task settled(TurnEnd end) {
            return new Task(id, owner, context, CompletableFuture.completedFuture(end));
        }

        boolean hasEnded() {
            return end.isDone() && end.join().outcome() != Outcome.WAITING;
        }

        JsonObject json() {
            TurnEnd now = end.getNow(null);
            String state = now == null
                    ? "WORKING"
                    : switch (now.outcome()) {
                        case COMPLETED -> "COMPLETED";
                        case CANCELLED -> "CANCELED";
                        case WAITING -> "INPUT_REQUIRED";
                        default -> "FAILED";
                    };
            JsonObject task = with("status", with("state", Json.of("TASK_STATE_" + state)))
                    .with("id", id)
                    .with("contextId", context);
            return state.equals("COMPLETED")
                    ? task.with(
                            "artifacts",
                            JsonArray.of(with("parts", JsonArray.of(with("text", Json.of(now.text()))))
                                    .with("artifactId", "reply")))
                    : task;
        }
    }

    A2aFront(RuntimeFixture behind, Flaw... flaws) {
        super(behind, flaws);
    }

    A2aAgent fixture() {
        return new A2aAgent(deployment());
    }

    @Override
    void starting(RuntimeSetup setup) {
        if (flaws.contains(Flaw.FORGETS_TASKS)) {
            tasks.clear();
        }
    }

    @Override
    void serve(Scope scope, JsonObject request, HttpExchange exchange) throws IOException {
        if (!request.has("method")) {
            write(exchange, false, CARD);
            return;
        }
        JsonObject params = request.object("params");
        try {
            switch (request.string("method")) {
                case "SendStreamingMessage" -> stream(send(scope, params.object("message")), true, exchange);
                case "SubscribeToTask" ->
                    stream(
                            own(scope, params.string("id")),
                            !flaws.contains(Flaw.SUBSCRIBES_WITHOUT_SNAPSHOT),
                            exchange);
                case "GetTask" -> {
                    JsonObject task =
                            stored(scope, tasks.get(params.string("id"))).json();
                    write(
                            exchange,
                            false,
                            with("result", flaws.contains(Flaw.STORES_NO_ARTIFACT) ? task.without("artifacts") : task));
                }
                case "CancelTask" ->
                    write(exchange, false, with("result", cancel(scope, tasks.get(params.string("id")))));
                default -> throw new UnsupportedOperationException(request.string("method"));
            }
        } catch (RuntimeException e) {
            write(exchange, false, with("error", with("code", Json.of(-32004)).with("message", e.toString())));
        }
    }

    private Task own(Scope scope, String id) {
        return Optional.ofNullable(tasks.get(id))
                .filter(task -> task.owner().equals(scope) || flaws.contains(Flaw.SHARES_TASKS))
                .orElseThrow(() -> new IllegalArgumentException("no such task"));
    }

    /** The runtime's record decides who may see a task, and how its context's latest one has ended. */
    private Task stored(Scope scope, Task task) {
        Scope reader = flaws.contains(Flaw.SHARES_TASKS) ? task.owner() : scope;
        List<Outcome> outcomes = runtime.read(reader, sessionOf(reader, task.context()))
                .orElseThrow()
                .outcomes();
        return task.hasEnded() && task.id().equals(latestTasks.get(task.context())) && !outcomes.isEmpty()
                ? task.settled(task.end().join().withOutcome(outcomes.get(outcomes.size() - 1)))
                : task;
    }

    private Task send(Scope scope, JsonObject message) {
        String context = contextOf(message);
        String session = sessionOf(scope, context);
        List<JsonObject> parts = message.array("parts").mapObjects(part -> part);
        Task open = message.has("taskId") ? tasks.get(message.string("taskId")) : null;
        Task task;
        if (open == null || (open.hasEnded() && flaws.contains(Flaw.REOPENS_ENDED_TASKS))) {
            Supplier<TurnEnd> turn =
                    () -> runtime.send(scope, session, parts.get(0).string("text"), message.string("messageId"));
            task = new Task(
                    UUID.randomUUID().toString(),
                    scope,
                    context,
                    CompletableFuture.supplyAsync(turn, work -> new Thread(work).start())
                            .exceptionally(failed -> TurnEnd.of(Outcome.FAILED)));
            latestTasks.put(context, task.id());
        } else {
            Answer answer = parts.size() > 1
                    ? Answer.fromJson(parts.get(1).object("data"))
                    : Answer.of(parts.get(0).string("text"));
            if (!open.hasEnded()) {
                questions.put(open.id(), open.end().join().questionId());
            }
            TurnEnd end = runtime.answer(scope, session, questions.getOrDefault(open.id(), "none"), answer);
            refuseIf(open.hasEnded());
            task = open.settled(end);
        }
        tasks.put(task.id(), task);
        return task;
    }

    private String contextOf(JsonObject message) {
        String given = message.stringOrNull("contextId");
        if (given == null) {
            String named = UUID.randomUUID().toString();
            namedContexts.add(named);
            return named;
        }
        if (flaws.contains(Flaw.NAMES_CONTEXTS_ITSELF) && !namedContexts.contains(given)) {
            throw new IllegalArgumentException("no such context");
        }
        return given;
    }

    private JsonObject cancel(Scope scope, Task task) {
        boolean waits = task.end().isDone();
        boolean hadEnded = task.hasEnded();
        if (!hadEnded || task.id().equals(latestTasks.get(task.context()))) {
            runtime.cancel(scope, sessionOf(scope, task.context()));
        }
        refuseIf(hadEnded);
        if (waits && task.owner().equals(scope)) {
            tasks.put(task.id(), task.settled(TurnEnd.of(Outcome.CANCELLED)));
        }
        return tasks.get(task.id()).json();
    }

    /** Only after the runtime has had the command, so that what it wrongly does with one shows. */
    private static void refuseIf(boolean taskHadEnded) {
        if (taskHadEnded) {
            throw new IllegalStateException("the task has ended");
        }
    }

    private static void stream(Task task, boolean beginsWithTask, HttpExchange exchange) throws IOException {
        JsonObject working = new Task(task.id(), task.owner(), task.context(), new CompletableFuture<>()).json();
        write(exchange, true, with("result", beginsWithTask ? with("task", working) : update(task, working)));
        task.end().join();
        for (Json artifact : task.json()
                .optional("artifacts", Json::asArray)
                .orElse(JsonArray.EMPTY)
                .items()) {
            write(exchange, true, with("result", with("artifactUpdate", with("artifact", artifact))));
        }
        write(exchange, true, with("result", update(task, task.json())));
    }

    private static JsonObject update(Task task, JsonObject state) {
        return with(
                "statusUpdate",
                with("status", state.object("status")).with("taskId", task.id()).with("contextId", task.context()));
    }
}
