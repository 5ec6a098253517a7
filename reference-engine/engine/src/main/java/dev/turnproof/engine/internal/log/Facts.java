package dev.turnproof.engine.internal.log;

import dev.turnproof.api.conversation.ModelSettings;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.ToolStatus;
import dev.turnproof.api.run.ToolUse;
import dev.turnproof.engine.internal.session.Ticket;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The events that have a private part. {@link TurnFold} reads those parts back. */
public final class Facts {
    static final String SETTINGS = "settings";
    static final String PROVIDER_ID = "providerId";
    static final String METADATA = "metadata";
    static final String INPUT_TOKENS = "inputTokens";
    static final String OUTPUT_TOKENS = "outputTokens";
    static final String AFTER_OVERFLOW = "afterOverflow";
    static final String SUMMARY = "summary";
    static final String DROPPED = "dropped";
    private static final String FINGERPRINT = "fingerprint";

    private Facts() {}

    /** The first event of the ticket's latest run. No two are equal, so a writer in doubt can tell its own. */
    public static Fact opening(Ticket ticket, ModelSettings pinned) {
        List<String> runs = ticket.runIds();
        JsonObject hidden = JsonObject.EMPTY.with("writer", UUID.randomUUID().toString());
        if (runs.size() > 1) {
            return new Fact(new Payload.RunResumed(runs.get(0), runs.get(runs.size() - 2)), hidden);
        }
        return new Fact(
                new Payload.RunStarted(runs.get(0), ticket.prompt()),
                hidden.with(SETTINGS, pinned.toJson()).with(FINGERPRINT, ticket.fingerprint()));
    }

    /** The fingerprint of the request that an opening event came from. */
    public static @Nullable String fingerprint(Entry opening) {
        return opening.hidden().stringOrNull(FINGERPRINT);
    }

    /** A whole reply of the model. Its calls are named by run and number, since providers repeat their ids. */
    public static List<Fact> reply(String runId, long firstSeq, ModelReply reply) {
        Message message = reply.message();
        JsonObject metadata = message.metadata().fields().isEmpty() ? null : message.metadata();
        var facts = new ArrayList<Fact>();
        facts.add(new Fact(
                new Payload.MessageCompleted(message.text()), usage(reply).with(METADATA, metadata)));
        for (ToolCall call : message.toolCalls()) {
            facts.add(new Fact(
                    new Payload.ToolCalled(runId + ":" + (firstSeq + facts.size()), call.name(), call.arguments()),
                    JsonObject.EMPTY.with(PROVIDER_ID, call.id())));
        }
        return facts;
    }

    /** The result of a call that is still open when its turn ends. */
    static Fact lastWord(ToolUse call, @Nullable Answer answer) {
        if (call.status() == ToolStatus.RUNNING) {
            return result(
                    call,
                    ToolStatus.UNKNOWN,
                    "The turn ended while this tool was running. It may have had its effect.");
        }
        if (Answer.DENY.equals(answer)) {
            return result(call, ToolStatus.DENIED, "This call was not approved, and did not run.");
        }
        return answer != null && answer.text() != null
                ? result(call, ToolStatus.OK, answer.text())
                : result(call, ToolStatus.NOT_RUN, "The turn ended before this tool ran.");
    }

    private static Fact result(ToolUse call, ToolStatus status, String output) {
        return Fact.of(new Payload.ToolResult(call.callId(), status, output));
    }

    public static JsonObject usage(ModelReply reply) {
        Usage usage = reply.usage();
        return usage == null
                ? JsonObject.EMPTY
                : JsonObject.EMPTY.with(INPUT_TOKENS, usage.inputTokens()).with(OUTPUT_TOKENS, usage.outputTokens());
    }

    public static Fact compactionStarted(long tokens, boolean afterOverflow) {
        return new Fact(new Payload.CompactionStarted(tokens), JsonObject.EMPTY.with(AFTER_OVERFLOW, afterOverflow));
    }

    /** @param dropped how many items of the stored history the summary stands for */
    public static Fact compacted(Payload.CompactionCompleted done, int dropped, Message summary, ModelReply reply) {
        return new Fact(done, usage(reply).with(DROPPED, dropped).with(SUMMARY, summary.toJson()));
    }
}
