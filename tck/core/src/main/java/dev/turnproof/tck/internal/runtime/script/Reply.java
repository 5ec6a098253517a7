package dev.turnproof.tck.internal.runtime.script;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.tck.runtime.TestTool;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What the scripted model does in one call, step by step, as in {@code reply().text("Half").hold(hold).text(" done")}.
 * Immutable.
 */
public final class Reply {
    /** The provider's own words in every scripted failure. They belong in no event and no record. */
    public static final String PROVIDER_ERROR_TEXT = "internal provider detail 7f3a";

    private final List<Consumer<Playback>> steps;

    private Reply(List<Consumer<Playback>> steps) {
        this.steps = steps;
    }

    /** A reply that does nothing yet. */
    public static Reply reply() {
        return new Reply(List.of());
    }

    /** Streams each piece as one delta. */
    public Reply text(String... pieces) {
        List<String> deltas = List.of(pieces);
        return then(playback -> deltas.forEach(playback::stream));
    }

    public Reply hold(Hold hold) {
        return then(playback -> hold.pass(playback.cancellation));
    }

    /** Goes on after the hold even if the call was cancelled, as a reply already on its way does. */
    public Reply holdDespiteCancel(Hold hold) {
        return then(playback -> {
            playback.cancellation = new Cancellation();
            hold.passRegardless();
        });
    }

    /** Asks for one of the {@link TestTool}s, under a call id of its own. */
    public Reply call(TestTool tool, String query) {
        return call(tool.toolName(), tool.arguments(query));
    }

    /** Asks for any tool, with the arguments spelled exactly so. */
    public Reply call(String tool, String arguments) {
        return then(playback -> playback.calls.add(new ToolCall(playback.callIds.get(), tool, arguments)));
    }

    public Reply call(ToolCall call) {
        return then(playback -> playback.calls.add(call));
    }

    /** Attaches a provider's opaque data. It does not travel over HTTP. */
    public Reply metadata(JsonObject metadata) {
        return then(playback -> playback.metadata = metadata);
    }

    /** Ends the reply for {@code LENGTH} or {@code CONTENT_FILTER}. */
    public Reply cutOff(FinishReason reason) {
        return then(playback -> playback.finishReason = reason);
    }

    /** Over HTTP this is an error status or, after text, an error frame; for {@code TRANSPORT}, a stream that just ends. */
    public Reply fail(ModelFailure failure) {
        return then(playback -> {
            throw new ModelException(failure, PROVIDER_ERROR_TEXT);
        });
    }

    /** Behaves as this reply the first time that its step is called, and as the other from then on. */
    public Reply thenOnRetry(Reply other) {
        return reply().then(playback -> (playback.isRetry ? other : this).steps.forEach(step -> step.accept(playback)));
    }

    private Reply then(Consumer<Playback> step) {
        var longer = new ArrayList<>(steps);
        longer.add(step);
        return new Reply(longer);
    }

    ModelReply play(boolean isRetry, Supplier<String> callIds, Consumer<String> deltas, Cancellation cancellation) {
        var playback = new Playback(isRetry, callIds, deltas, cancellation);
        steps.forEach(step -> step.accept(playback));
        boolean asksForTools = playback.finishReason == FinishReason.STOP && !playback.calls.isEmpty();
        return new ModelReply(
                Message.assistant(playback.text.toString(), playback.calls).withMetadata(playback.metadata),
                asksForTools ? FinishReason.TOOL_CALLS : playback.finishReason,
                null);
    }

    private static final class Playback {
        final boolean isRetry;
        final Supplier<String> callIds;
        final Consumer<String> deltas;
        final StringBuilder text = new StringBuilder();
        final List<ToolCall> calls = new ArrayList<>();
        Cancellation cancellation;
        JsonObject metadata = JsonObject.EMPTY;
        FinishReason finishReason = FinishReason.STOP;

        Playback(boolean isRetry, Supplier<String> callIds, Consumer<String> deltas, Cancellation cancellation) {
            this.isRetry = isRetry;
            this.callIds = callIds;
            this.deltas = deltas;
            this.cancellation = cancellation;
        }

        void stream(String delta) {
            cancellation.throwIfCancelled();
            text.append(delta);
            deltas.accept(delta);
        }
    }
}
