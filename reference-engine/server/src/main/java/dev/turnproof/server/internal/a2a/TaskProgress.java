package dev.turnproof.server.internal.a2a;

import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Interaction;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.server.internal.http.Route;
import dev.turnproof.server.internal.turn.Answers;
import dev.turnproof.server.internal.turn.ReplyCursor;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Translates a turn's events, across its runs, into updates of its task. It keeps none of the replies' text. */
final class TaskProgress {

    private final TaskId id;
    private final ReplyCursor replies = new ReplyCursor();
    private final Map<String, Payload.ToolCalled> openCalls = new HashMap<>();

    private String runId;
    private long seq;
    private TaskState state = TaskState.SUBMITTED;
    private JsonObject status = JsonObject.EMPTY.with("state", state.toString());
    private @Nullable Interaction pending;

    TaskProgress(TaskId id) {
        this.id = id;
        this.runId = id.turnId();
    }

    TaskId id() {
        return id;
    }

    /** The run whose events come next. */
    RunRef run() {
        return new RunRef(id.sessionId(), runId);
    }

    /** The last number applied of that run. */
    long seq() {
        return seq;
    }

    TaskState state() {
        return state;
    }

    JsonObject status() {
        return status;
    }

    Optional<Interaction> pending() {
        return Optional.ofNullable(state == TaskState.INPUT_REQUIRED ? pending : null);
    }

    /** @param updates gets each {@code StreamResponse} that the event makes */
    void apply(RunEvent event, Consumer<JsonObject> updates) {
        seq = event.seq();
        replies.advance(event).map(this::reply).ifPresent(updates);
        Payload payload = event.payload();
        if (payload instanceof Payload.RunStarted) {
            updates.accept(enter(TaskState.WORKING, event, null));
        } else if (payload instanceof Payload.ToolCalled call) {
            openCalls.put(call.callId(), call);
        } else if (payload instanceof Payload.ToolResult result) {
            openCalls.remove(result.callId());
        } else if (payload instanceof Payload.ArtifactCreated file) {
            updates.accept(file(file));
        } else if (payload instanceof Payload.InteractionRequired required) {
            pending = required.interaction();
            updates.accept(enter(TaskState.INPUT_REQUIRED, event, request(event, required.interaction())));
        } else if (payload instanceof Payload.RunContinued continued) {
            runId = continued.nextRunId();
            seq = 0;
            updates.accept(enter(TaskState.WORKING, event, null));
        } else if (payload instanceof Payload.RunFailed failed) {
            JsonObject why = message(event, "ROLE_AGENT", text(failed.failure().message()))
                    .with(
                            "metadata",
                            JsonObject.EMPTY.with(
                                    "code", failed.failure().code().toString()));
            updates.accept(enter(TaskState.of(failed.outcome()), event, why));
        } else if (event.terminal()) {
            updates.accept(enter(
                    payload instanceof Payload.RunCompleted ? TaskState.COMPLETED : TaskState.CANCELED, event, null));
        }
    }

    JsonObject message(RunEvent event, String role, JsonObject... parts) {
        return ids().with("messageId", ReplyCursor.idOf(event))
                .with("role", role)
                .with("parts", JsonArray.of(parts));
    }

    static JsonObject text(String text) {
        return JsonObject.EMPTY.with("text", text);
    }

    /** The text is for a person. The data says the same to a program, with the call that is to be approved. */
    private JsonObject request(RunEvent event, Interaction interaction) {
        JsonObject data = JsonObject.EMPTY
                .with("interactionId", interaction.id())
                .with("kind", interaction.kind().toString())
                .with("responseSchema", Answers.schema(interaction));
        Payload.ToolCalled call = openCalls.get(interaction.callId());
        if (call != null && interaction.kind() == Interaction.Kind.APPROVAL) {
            data = data.with("tool", call.name()).with("arguments", call.arguments());
        }
        return message(event, "ROLE_AGENT", text(interaction.prompt()), JsonObject.EMPTY.with("data", data));
    }

    private JsonObject enter(TaskState next, RunEvent event, @Nullable JsonObject message) {
        state = next;
        status = JsonObject.EMPTY
                .with("state", next.toString())
                .with("message", message)
                .with("timestamp", Times.format(event.time()));
        return JsonObject.EMPTY.with("statusUpdate", ids().with("status", status));
    }

    private JsonObject reply(ReplyCursor.Piece piece) {
        return artifact(piece.replyId(), "reply", text(piece.text()), !piece.first(), piece.last());
    }

    /** A link relative to the server, since a file may have 64 MiB. */
    private JsonObject file(Payload.ArtifactCreated file) {
        JsonObject part = JsonObject.EMPTY
                .with(
                        "url",
                        "/v1/sessions/" + Route.segment(id.sessionId()) + "/artifacts/"
                                + Route.segment(file.artifactId()))
                .with("filename", file.name())
                .with("mediaType", file.mediaType());
        return artifact(file.artifactId(), file.name(), part, false, true);
    }

    private JsonObject artifact(String artifactId, String name, JsonObject part, boolean append, boolean last) {
        JsonObject artifact = JsonObject.EMPTY
                .with("artifactId", artifactId)
                .with("name", name)
                .with("parts", JsonArray.of(part));
        return JsonObject.EMPTY.with(
                "artifactUpdate",
                ids().with("artifact", artifact).with("append", append).with("lastChunk", last));
    }

    private JsonObject ids() {
        return JsonObject.EMPTY.with("taskId", id.toString()).with("contextId", id.sessionId());
    }
}
