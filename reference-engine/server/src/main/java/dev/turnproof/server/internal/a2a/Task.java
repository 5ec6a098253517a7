package dev.turnproof.server.internal.a2a;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.Runs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A whole task. It is built from the very updates that a stream sends, so the two cannot disagree. */
final class Task {

    private final TaskProgress progress;
    private final List<JsonObject> history = new ArrayList<>();
    private final Map<String, JsonObject> artifacts = new LinkedHashMap<>();
    private final Map<String, List<String>> texts = new HashMap<>();

    private Task(TaskId id) {
        this.progress = new TaskProgress(id);
    }

    /** The task as it is now. */
    static Task read(Runs runs, TaskId id) {
        return readUntil(runs, id, "");
    }

    /** The task as it was when that run began, or as it is now if it has no such run. */
    static Task readUntil(Runs runs, TaskId id, String runId) {
        var task = new Task(id);
        for (boolean more = true; more && !task.progress.run().runId().equals(runId); ) {
            RunRef run = task.progress.run();
            RunPage page = runs.events(run, task.progress.seq(), Limits.EVENT_PAGE);
            page.events().forEach(task::apply);
            more = page.hasMore() || !task.progress.run().equals(run);
        }
        return task;
    }

    TaskProgress progress() {
        return progress;
    }

    void apply(RunEvent event) {
        if (event.payload() instanceof Payload.RunResumed
                && event.runId().equals(progress.id().turnId())) {
            throw RpcError.taskNotFound();
        } else if (event.payload() instanceof Payload.RunStarted started) {
            history.add(progress.message(event, "ROLE_USER", TaskProgress.text(started.prompt())));
        } else if (event.payload() instanceof Payload.InteractionAnswered answered) {
            Answer answer = answered.answer();
            JsonObject part = answer.text() == null
                    ? JsonObject.EMPTY.with("data", answer.toJson())
                    : TaskProgress.text(answer.text());
            history.add(progress.status().object("message"));
            history.add(progress.message(event, "ROLE_USER", part));
        }
        progress.apply(
                event,
                update -> update.optional("artifactUpdate", Json::asObject)
                        .ifPresent(chunk -> collect(chunk.object("artifact"))));
    }

    /** @param historyLength how many of the latest messages to give */
    JsonObject toJson(long historyLength, boolean withArtifacts) {
        List<JsonObject> latest = history.subList((int) Math.max(0, history.size() - historyLength), history.size());
        return JsonObject.EMPTY
                .with("id", progress.id().toString())
                .with("contextId", progress.id().sessionId())
                .with("status", progress.status())
                .with("artifacts", withArtifacts ? JsonArray.of(artifacts.values(), this::whole) : null)
                .with("history", latest.isEmpty() ? null : JsonArray.of(latest));
    }

    private void collect(JsonObject chunk) {
        String id = chunk.string("artifactId");
        artifacts.putIfAbsent(id, chunk);
        chunk.array("parts")
                .items()
                .get(0)
                .asObject()
                .optional("text", Json::asString)
                .ifPresent(text ->
                        texts.computeIfAbsent(id, first -> new ArrayList<>()).add(text));
    }

    private JsonObject whole(JsonObject first) {
        List<String> pieces = texts.get(first.string("artifactId"));
        return pieces == null ? first : first.with("parts", JsonArray.of(TaskProgress.text(String.join("", pieces))));
    }
}
