package dev.turnproof.tck.http.internal.a2a;

import static dev.turnproof.tck.http.internal.agent.AgentJson.object;
import static dev.turnproof.tck.http.internal.agent.AgentJson.objects;
import static dev.turnproof.tck.http.internal.agent.AgentJson.string;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.http.internal.agent.AgentException;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A task at one moment. A reply that is a message alone counts as a completed task without an id.
 *
 * @param artifacts the text of each, by its id, oldest first
 */
record TaskState(String id, String contextId, JsonObject status, Map<String, String> artifacts) {
    static final TaskState UNKNOWN = new TaskState("", "", JsonObject.EMPTY, Map.of());

    static TaskState of(JsonObject task) {
        var artifacts = new LinkedHashMap<String, String>();
        objects(task, "artifacts").forEach(artifact -> artifacts.put(string(artifact, "artifactId"), text(artifact)));
        return new TaskState(string(task, "id"), string(task, "contextId"), object(task, "status"), artifacts);
    }

    TaskState after(JsonObject event) {
        if (event.get("task") instanceof JsonObject task) {
            return of(task);
        }
        if (event.get("statusUpdate") instanceof JsonObject update) {
            return new TaskState(
                    string(update, "taskId"), string(update, "contextId"), object(update, "status"), artifacts);
        }
        if (event.get("artifactUpdate") instanceof JsonObject update) {
            JsonObject artifact = object(update, "artifact");
            boolean appends = update.optional("append", Json::asBoolean).orElse(false);
            var more = new LinkedHashMap<>(artifacts);
            more.merge(string(artifact, "artifactId"), text(artifact), (old, added) -> appends ? old + added : added);
            return new TaskState(id, contextId, status, more);
        }
        if (event.get("message") instanceof JsonObject message) {
            JsonObject done =
                    JsonObject.EMPTY.with("state", "TASK_STATE_COMPLETED").with("message", message);
            return new TaskState(id, string(message, "contextId"), done, artifacts);
        }
        throw new AgentException("an answer is none of those that A2A 1.0 has: " + Show.text(event.toString()));
    }

    /** Empty while the task is being worked on. */
    Optional<Outcome> outcome() {
        return Optional.ofNullable(
                switch (string(status, "state")) {
                    case "TASK_STATE_COMPLETED" -> Outcome.COMPLETED;
                    case "TASK_STATE_CANCELED" -> Outcome.CANCELLED;
                    case "TASK_STATE_FAILED", "TASK_STATE_REJECTED", "TASK_STATE_AUTH_REQUIRED" -> Outcome.FAILED;
                    case "TASK_STATE_INPUT_REQUIRED" -> Outcome.WAITING;
                    default -> null;
                });
    }

    boolean is(Outcome outcome) {
        return outcome().equals(Optional.of(outcome));
    }

    /** The newest artifact with text, or else the message of the status. */
    String reply() {
        return artifacts.values().stream()
                .filter(text -> !text.isEmpty())
                .reduce((earlier, later) -> later)
                .orElse(text(object(status, "message")));
    }

    /** A status message need not be kept, so this is all that two views of an ended task must share. */
    boolean agreesWith(TaskState other) {
        return string(status, "state").equals(string(other.status, "state")) && artifacts.equals(other.artifacts);
    }

    private static String text(JsonObject withParts) {
        return objects(withParts, "parts").stream()
                .map(part -> string(part, "text"))
                .collect(Collectors.joining());
    }

    @Override
    public String toString() {
        return string(status, "state") + " with the artifacts "
                + artifacts.values().stream().map(Show::text).toList();
    }
}
