package dev.turnproof.tck.internal.runtime.script;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.tck.internal.runtime.script.provider.Reasoning;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One performance of a {@link Reply}. */
final class Playback {
    final boolean isRetry;
    final List<ToolCall> calls = new ArrayList<>();
    Cancellation cancellation;

    @Nullable
    String signature;

    JsonObject metadata = JsonObject.EMPTY;
    FinishReason finishReason = FinishReason.STOP;

    private final ReplyListener listener = ReplyListener.CURRENT.get();
    private final Consumer<String> deltas;
    private final StringBuilder text = new StringBuilder();
    private StreamShape shape = StreamShape.PLAIN;

    Playback(boolean isRetry, Consumer<String> deltas, Cancellation cancellation) {
        this.isRetry = isRetry;
        this.deltas = deltas;
        this.cancellation = cancellation;
    }

    void shape(StreamShape shape) {
        this.shape = shape;
        listener.shape(shape);
        if (shape == StreamShape.FAILS_ONCE && !isRetry) {
            throw new ModelException(ModelFailure.TRANSPORT, Reply.PROVIDER_ERROR_TEXT);
        }
    }

    /** The thought waits for the first thing that is said, by when the shape is known. */
    private void think() {
        if (signature != null) {
            metadata = Reasoning.metadata(signature);
            listener.reasoning(signature);
            signature = null;
        }
    }

    /** A reply that is to break off says half of its first text and no more, but still passes its holds. */
    void say(List<String> pieces) {
        if (!shape.breaksOff(isRetry)) {
            pieces.forEach(piece -> shape.pieces(piece).forEach(this::stream));
        } else if (text.isEmpty()) {
            stream(firstHalf(String.join("", pieces)));
        }
    }

    void pause() {
        listener.pause();
    }

    private void stream(String delta) {
        cancellation.throwIfCancelled();
        think();
        text.append(delta);
        deltas.accept(delta);
    }

    ModelReply finish() {
        think();
        if (shape.breaksOff(isRetry)) {
            if (text.isEmpty() && !calls.isEmpty()) {
                listener.halfCall(calls.get(0), firstHalf(calls.get(0).arguments()));
            }
            throw new ModelException(ModelFailure.TRANSPORT, Reply.PROVIDER_ERROR_TEXT);
        }
        boolean asksForTools = finishReason == FinishReason.STOP && !calls.isEmpty();
        return new ModelReply(
                Message.assistant(text.toString(), calls).withMetadata(metadata),
                asksForTools ? FinishReason.TOOL_CALLS : finishReason,
                null);
    }

    private static String firstHalf(String text) {
        return text.substring(0, text.offsetByCodePoints(0, text.codePointCount(0, text.length()) / 2));
    }
}
