package dev.turnproof.engine.model;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a model answered.
 *
 * @param message the text and tool calls, with the provider's opaque data as its metadata; send it back as it is
 * @param usage absent when the provider did not count
 */
public record ModelReply(
        Message message,
        FinishReason finishReason,
        @Nullable Usage usage) {
    public static ModelReply text(String text) {
        return new ModelReply(Message.assistant(text), FinishReason.STOP, null);
    }

    public static ModelReply calls(String text, List<ToolCall> calls) {
        return new ModelReply(Message.assistant(text, calls), FinishReason.TOOL_CALLS, null);
    }
}
