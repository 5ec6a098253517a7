package dev.turnproof.server.internal.agui;

import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Interaction;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.server.internal.http.Framing;
import dev.turnproof.server.internal.http.Problem;
import dev.turnproof.server.internal.turn.Answers;
import dev.turnproof.server.internal.turn.ReplyCursor;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One of the engine's runs as one AG-UI run. It ends where the engine's run ends or parks. */
final class AgUiFraming implements Framing {

    private final String threadId;
    private final String runId;
    private final Optional<Runnable> onLeaving;
    private final ReplyCursor replies = new ReplyCursor();

    /** The assistant's message to which the calls of the current step belong. */
    private @Nullable String caller;

    private boolean finished;

    AgUiFraming(RunInput input, Optional<Runnable> onLeaving) {
        this.threadId = input.threadId();
        this.runId = input.runId();
        this.onLeaving = onLeaving;
    }

    @Override
    public String opening() {
        return frame(ofRun("RUN_STARTED").with("protocolVersion", "1.0"));
    }

    @Override
    public void append(StringBuilder text, RunEvent event) {
        Consumer<JsonObject> out = json -> text.append("data: ").append(json).append("\n\n");
        replies.advance(event).ifPresent(piece -> say(piece, out));
        Payload payload = event.payload();
        if (payload instanceof Payload.ToolCalled call) {
            caller = caller == null ? ReplyCursor.idOf(event) : caller;
            JsonObject id = JsonObject.EMPTY.with("toolCallId", call.callId());
            out.accept(of("TOOL_CALL_START")
                    .withAll(id)
                    .with("toolCallName", call.name())
                    .with("parentMessageId", caller));
            out.accept(of("TOOL_CALL_ARGS").withAll(id).with("delta", call.arguments()));
            out.accept(of("TOOL_CALL_END").withAll(id));
        } else if (payload instanceof Payload.ToolResult result) {
            caller = null;
            out.accept(of("TOOL_CALL_RESULT")
                    .with("messageId", ReplyCursor.idOf(event))
                    .with("toolCallId", result.callId())
                    .with("content", result.output())
                    .with(
                            "metadata",
                            JsonObject.EMPTY.with("status", result.status().toString())));
        } else if (payload instanceof Payload.Report || payload instanceof Payload.ArtifactCreated) {
            out.accept(of("CUSTOM").with("name", "turnproof." + event.type()).with("value", payload.toJson()));
        } else if (payload instanceof Payload.InteractionRequired || event.terminal()) {
            finished = true;
            out.accept(ending(event));
        }
    }

    private void say(ReplyCursor.Piece piece, Consumer<JsonObject> out) {
        caller = piece.replyId();
        if (piece.first()) {
            out.accept(of("TEXT_MESSAGE_START").with("messageId", caller).with("role", "assistant"));
        }
        if (!piece.text().isEmpty()) {
            out.accept(of("TEXT_MESSAGE_CONTENT").with("messageId", caller).with("delta", piece.text()));
        }
        if (piece.last()) {
            out.accept(of("TEXT_MESSAGE_END").with("messageId", caller));
        }
    }

    private JsonObject ending(RunEvent event) {
        Payload payload = event.payload();
        if (payload instanceof Payload.InteractionRequired required) {
            return outcome(
                    of("interrupt").with("interrupts", JsonArray.of(interrupt(event.runId(), required.interaction()))));
        }
        if (payload instanceof Payload.RunFailed failed) {
            // A denial is no error, and after an error the stock client would hold the interrupt to be still open.
            return failed.outcome() == Outcome.DENIED
                    ? outcome(of("cancelled")).with("metadata", failed.failure().toJson())
                    : error(failed.failure().code().toString(), failed.failure().message());
        }
        return outcome(of(payload instanceof Payload.RunCompleted ? "success" : "cancelled"));
    }

    private static JsonObject interrupt(String parkedRunId, Interaction interaction) {
        return JsonObject.EMPTY
                .with("id", new InterruptId(parkedRunId, interaction.id()).toString())
                .with("reason", interaction.kind() == Interaction.Kind.APPROVAL ? "tool_call" : "input_required")
                .with("message", interaction.prompt())
                .with("toolCallId", interaction.callId())
                .with("responseSchema", Answers.schema(interaction));
    }

    @Override
    public boolean finished() {
        return finished;
    }

    @Override
    public String error(Problem problem) {
        return frame(error(problem.code().toString(), String.valueOf(problem.getMessage())));
    }

    @Override
    public Optional<Runnable> onLeaving() {
        return onLeaving;
    }

    String cancelled() {
        return frame(outcome(of("cancelled")));
    }

    private JsonObject outcome(JsonObject outcome) {
        return ofRun("RUN_FINISHED").with("outcome", outcome);
    }

    private JsonObject ofRun(String type) {
        return of(type).with("threadId", threadId).with("runId", runId);
    }

    private static JsonObject error(String code, String message) {
        return of("RUN_ERROR").with("code", code).with("message", message);
    }

    private static JsonObject of(String type) {
        return JsonObject.EMPTY.with("type", type);
    }

    private static String frame(JsonObject event) {
        return "data: " + event + "\n\n";
    }
}
