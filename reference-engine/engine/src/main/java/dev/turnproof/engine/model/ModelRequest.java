package dev.turnproof.engine.model;

import dev.turnproof.api.message.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call to a model.
 *
 * @param model the provider's name for the model
 * @param messages everything the model sees, system messages included
 * @param reasoningEffort passed on as it is, such as "low" or "high"
 */
public record ModelRequest(
        Purpose purpose,
        String model,
        List<Message> messages,
        List<ToolSpec> tools,
        @Nullable String reasoningEffort,
        @Nullable Credential credential) {
    public ModelRequest {
        messages = List.copyOf(messages);
        tools = List.copyOf(tools);
    }

    /** A step of a turn, with no tools, reasoning effort or credential. */
    public static ModelRequest of(String model, List<Message> messages) {
        return new ModelRequest(Purpose.TURN, model, messages, List.of(), null, null);
    }

    /** Why the model is called. */
    public enum Purpose {
        TURN,
        /** To sum up old history for compaction. */
        SUMMARY
    }
}
