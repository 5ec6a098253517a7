package dev.turnproof.bridge.springai;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.internal.transcript.framework.PlainJson;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.MessageCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;

/** Translates between the kit's messages and Spring AI's. */
public final class SpringMessages {
    /** The results of one reply's calls share a message, as they do when Spring AI runs the tools. */
    static final MessageCodec<Message> CODEC = new MessageCodec<>(
            SpringMessages::writeAll,
            message -> message instanceof ToolResponseMessage
                    ? read(message)
                    : List.of(SpringMessages.MODEL.read(message).message()));

    public static final FrameworkModel<Message> MODEL = new FrameworkModel<>(
            MediaParts.ALL,
            entry -> write(entry.message()),
            message -> Entry.of(read(message).get(0)));

    private SpringMessages() {}

    public static Message write(dev.turnproof.api.message.Message message) {
        Map<String, Object> metadata = PlainJson.toMap(message.metadata());
        return switch (message.role()) {
            case SYSTEM ->
                SystemMessage.builder().text(message.text()).metadata(metadata).build();
            case USER ->
                UserMessage.builder().text(message.text()).metadata(metadata).build();
            case ASSISTANT ->
                AssistantMessage.builder()
                        .content(message.text())
                        .properties(metadata)
                        .toolCalls(message.toolCalls().stream()
                                .map(call -> new AssistantMessage.ToolCall(
                                        call.id(), "function", call.name(), call.arguments()))
                                .toList())
                        .build();
            case TOOL ->
                ToolResponseMessage.builder()
                        .responses(List.of(new ToolResponse(
                                Objects.requireNonNull(message.toolCallId()),
                                Objects.requireNonNull(message.toolName()),
                                message.text())))
                        .metadata(metadata)
                        .build();
        };
    }

    private static List<Message> writeAll(List<dev.turnproof.api.message.Message> messages) {
        var written = new ArrayList<Message>();
        for (var message : messages) {
            Message next = MODEL.write(Entry.of(message));
            int last = written.size() - 1;
            if (next instanceof ToolResponseMessage result
                    && last >= 0
                    && written.get(last) instanceof ToolResponseMessage earlier) {
                var responses = new ArrayList<>(earlier.getResponses());
                responses.addAll(result.getResponses());
                written.set(
                        last, ToolResponseMessage.builder().responses(responses).build());
            } else {
                written.add(next);
            }
        }
        return written;
    }

    /** One message for each tool result in it, and otherwise one. */
    public static List<dev.turnproof.api.message.Message> read(Message message) {
        JsonObject metadata = PlainJson.fromMap(message.getMetadata());
        if (message instanceof ToolResponseMessage results
                && !results.getResponses().isEmpty()) {
            return results.getResponses().stream()
                    .map(result -> new dev.turnproof.api.message.Message(
                            Role.TOOL, result.responseData(), List.of(), result.id(), result.name(), metadata))
                    .toList();
        }
        List<ToolCall> calls = message instanceof AssistantMessage reply
                ? reply.getToolCalls().stream()
                        .map(call -> new ToolCall(call.id(), call.name(), call.arguments()))
                        .toList()
                : List.of();
        Role role = Role.valueOf(message.getMessageType().name());
        return List.of(new dev.turnproof.api.message.Message(
                role, Objects.toString(message.getText(), ""), calls, null, null, metadata));
    }
}
