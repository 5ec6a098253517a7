package dev.turnproof.api.run;

import dev.turnproof.api.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** What an event says. Each record is one event type, and its components are the JSON fields. */
public sealed interface Payload {
    /** The event's {@code type}, such as {@code message.delta}. */
    default String type() {
        return PayloadCodec.typeOf(this);
    }

    default JsonObject toJson() {
        return PayloadCodec.write(this);
    }

    /** One of the four events that close a run's log. */
    sealed interface Terminal extends Payload {}

    /** One of the {@code compaction.*} events. */
    sealed interface Compaction extends Payload {}

    /** What a tool may report while it runs. */
    sealed interface Report extends Payload {}

    /** Opens the first run of a turn. The turn's id is that run's id. */
    record RunStarted(String turnId, String prompt) implements Payload {}

    /** Opens the run that carries on after an answer. */
    record RunResumed(String turnId, String previousRunId) implements Payload {}

    /** The run is parked. Its log stays open until an answer or a cancel closes it. */
    record RunInterrupted(String interactionId) implements Payload {}

    record MessageDelta(String text) implements Payload {}

    /** Ends one reply of the model, with all of its text. */
    record MessageCompleted(String text) implements Payload {}

    record ToolCalled(String callId, String name, String arguments) implements Payload {}

    record ToolStarted(String callId) implements Payload {}

    record ToolResult(String callId, ToolStatus status, String output) implements Payload {}

    record InteractionRequired(Interaction interaction) implements Payload {}

    record InteractionAnswered(String interactionId, Answer answer) implements Payload {}

    record CompactionStarted(long tokens) implements Compaction {}

    /** {@code messages} is how many were archived, and {@code tokens} the estimate of what is left. */
    record CompactionCompleted(String archiveId, long messages, long tokens) implements Compaction {}

    record CompactionFailed(Failure failure) implements Compaction {}

    record ArtifactCreated(String artifactId, String name, String mediaType, long size) implements Payload {}

    /** A later citation with the same key replaces an earlier one. */
    record Citation(String key, String title, @Nullable String url) implements Report {}

    record KnowledgeGap(String text) implements Report {}

    record RedFlag(String severity, String text) implements Report {}

    record RunCompleted() implements Terminal {}

    /** Also ends a turn that was denied or is incomplete. */
    record RunFailed(Outcome outcome, Failure failure) implements Terminal {
        public RunFailed {
            if (outcome != Outcome.DENIED && outcome != Outcome.INCOMPLETE) {
                outcome = Outcome.FAILED;
            }
        }

        public static RunFailed of(FailureCode code) {
            return new RunFailed(code.outcome(), code.failure());
        }
    }

    record RunCancelled(String reason) implements Terminal {}

    record RunContinued(String nextRunId) implements Terminal {}

    /** A type that this version does not know. It moves the cursor and nothing else. */
    record Unknown(String name, JsonObject json) implements Payload {}
}
