package dev.turnproof.api.run;

import static dev.turnproof.api.json.JsonObject.EMPTY;
import static java.util.Objects.requireNonNull;

import dev.turnproof.api.id.Ids;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Payload.ArtifactCreated;
import dev.turnproof.api.run.Payload.Citation;
import dev.turnproof.api.run.Payload.CompactionCompleted;
import dev.turnproof.api.run.Payload.CompactionFailed;
import dev.turnproof.api.run.Payload.CompactionStarted;
import dev.turnproof.api.run.Payload.InteractionAnswered;
import dev.turnproof.api.run.Payload.InteractionRequired;
import dev.turnproof.api.run.Payload.KnowledgeGap;
import dev.turnproof.api.run.Payload.MessageCompleted;
import dev.turnproof.api.run.Payload.MessageDelta;
import dev.turnproof.api.run.Payload.RedFlag;
import dev.turnproof.api.run.Payload.RunCancelled;
import dev.turnproof.api.run.Payload.RunCompleted;
import dev.turnproof.api.run.Payload.RunContinued;
import dev.turnproof.api.run.Payload.RunFailed;
import dev.turnproof.api.run.Payload.RunInterrupted;
import dev.turnproof.api.run.Payload.RunResumed;
import dev.turnproof.api.run.Payload.RunStarted;
import dev.turnproof.api.run.Payload.ToolCalled;
import dev.turnproof.api.run.Payload.ToolResult;
import dev.turnproof.api.run.Payload.ToolStarted;
import dev.turnproof.api.run.Payload.Unknown;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** The JSON form of every event type. */
final class PayloadCodec {
    private record Form<P extends Payload>(
            String type, Class<P> kind, Function<JsonObject, P> reader, Function<P, JsonObject> writer) {
        JsonObject write(Payload payload) {
            return writer.apply(kind.cast(payload));
        }
    }

    private static final Map<String, Form<?>> BY_TYPE = new HashMap<>();
    private static final Map<Class<?>, Form<?>> BY_KIND = new HashMap<>();

    static {
        add(
                "run.started",
                RunStarted.class,
                j -> new RunStarted(j.string("turnId"), j.string("prompt")),
                p -> EMPTY.with("turnId", p.turnId()).with("prompt", p.prompt()));
        add(
                "run.resumed",
                RunResumed.class,
                j -> new RunResumed(j.string("turnId"), id(j, "previousRunId")),
                p -> EMPTY.with("turnId", p.turnId()).with("previousRunId", p.previousRunId()));
        add(
                "run.interrupted",
                RunInterrupted.class,
                j -> new RunInterrupted(j.string("interactionId")),
                p -> EMPTY.with("interactionId", p.interactionId()));
        add(
                "message.delta",
                MessageDelta.class,
                j -> new MessageDelta(j.string("text")),
                p -> EMPTY.with("text", p.text()));
        add(
                "message.completed",
                MessageCompleted.class,
                j -> new MessageCompleted(j.string("text")),
                p -> EMPTY.with("text", p.text()));
        add(
                "tool.call",
                ToolCalled.class,
                j -> new ToolCalled(j.string("callId"), j.string("name"), j.string("arguments")),
                p -> EMPTY.with("callId", p.callId()).with("name", p.name()).with("arguments", p.arguments()));
        add(
                "tool.started",
                ToolStarted.class,
                j -> new ToolStarted(j.string("callId")),
                p -> EMPTY.with("callId", p.callId()));
        add(
                "tool.result",
                ToolResult.class,
                j -> new ToolResult(
                        j.string("callId"), j.required("status", ToolStatus::readResult), j.string("output")),
                p -> EMPTY.with("callId", p.callId())
                        .with("status", p.status().toString())
                        .with("output", p.output()));
        add(
                "interaction.required",
                InteractionRequired.class,
                j -> new InteractionRequired(Interaction.fromJson(j)),
                p -> p.interaction().toJson());
        add(
                "interaction.answered",
                InteractionAnswered.class,
                j -> new InteractionAnswered(j.string("interactionId"), Answer.fromJson(j.object("answer"))),
                p -> EMPTY.with("interactionId", p.interactionId())
                        .with("answer", p.answer().toJson()));
        add(
                "compaction.started",
                CompactionStarted.class,
                j -> new CompactionStarted(j.integer("tokens")),
                p -> EMPTY.with("tokens", p.tokens()));
        add(
                "compaction.completed",
                CompactionCompleted.class,
                j -> new CompactionCompleted(j.string("archiveId"), j.integer("messages"), j.integer("tokens")),
                p -> EMPTY.with("archiveId", p.archiveId())
                        .with("messages", p.messages())
                        .with("tokens", p.tokens()));
        add(
                "compaction.failed",
                CompactionFailed.class,
                j -> new CompactionFailed(Failure.fromJson(j.object("failure"))),
                p -> EMPTY.with("failure", p.failure().toJson()));
        add(
                "artifact.created",
                ArtifactCreated.class,
                j -> new ArtifactCreated(
                        j.string("artifactId"), j.string("name"), j.string("mediaType"), j.integer("size")),
                p -> EMPTY.with("artifactId", p.artifactId())
                        .with("name", p.name())
                        .with("mediaType", p.mediaType())
                        .with("size", p.size()));
        add(
                "citation.added",
                Citation.class,
                j -> new Citation(j.string("key"), j.string("title"), j.stringOrNull("url")),
                p -> EMPTY.with("key", p.key()).with("title", p.title()).with("url", p.url()));
        add(
                "knowledge_gap.found",
                KnowledgeGap.class,
                j -> new KnowledgeGap(j.string("text")),
                p -> EMPTY.with("text", p.text()));
        add(
                "red_flag.raised",
                RedFlag.class,
                j -> new RedFlag(j.string("severity"), j.string("text")),
                p -> EMPTY.with("severity", p.severity()).with("text", p.text()));
        add("run.completed", RunCompleted.class, j -> new RunCompleted(), p -> EMPTY);
        add(
                "run.failed",
                RunFailed.class,
                j -> new RunFailed(j.required("outcome", Outcome::read), Failure.fromJson(j.object("failure"))),
                p -> EMPTY.with("outcome", p.outcome().toString())
                        .with("failure", p.failure().toJson()));
        add(
                "run.cancelled",
                RunCancelled.class,
                j -> new RunCancelled(j.string("reason")),
                p -> EMPTY.with("reason", p.reason()));
        add(
                "run.continued",
                RunContinued.class,
                j -> new RunContinued(id(j, "nextRunId")),
                p -> EMPTY.with("nextRunId", p.nextRunId()));
    }

    private PayloadCodec() {}

    static Payload read(String type, JsonObject json) {
        Form<?> form = BY_TYPE.get(type);
        return form == null ? new Unknown(type, json) : form.reader().apply(json);
    }

    static String typeOf(Payload payload) {
        return payload instanceof Unknown unknown
                ? unknown.name()
                : formOf(payload).type();
    }

    static JsonObject write(Payload payload) {
        return payload instanceof Unknown unknown
                ? unknown.json()
                : formOf(payload).write(payload);
    }

    static String id(JsonObject json, String field) {
        String id = json.string(field);
        if (!Ids.isLegal(id)) {
            throw new JsonException("field \"" + field + "\" is not a legal id");
        }
        return id;
    }

    private static Form<?> formOf(Payload payload) {
        return requireNonNull(BY_KIND.get(payload.getClass()));
    }

    private static <P extends Payload> void add(
            String type, Class<P> kind, Function<JsonObject, P> reader, Function<P, JsonObject> writer) {
        var form = new Form<>(type, kind, reader, writer);
        BY_TYPE.put(type, form);
        BY_KIND.put(kind, form);
    }
}
