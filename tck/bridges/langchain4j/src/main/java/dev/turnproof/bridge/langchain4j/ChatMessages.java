package dev.turnproof.bridge.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.tck.internal.transcript.call.PlainJson;
import dev.turnproof.tck.transcript.MessageCodec;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Translates between the kit's messages and LangChain4j's, whose attributes are the metadata. */
final class ChatMessages {
    static final MessageCodec<ChatMessage> CODEC = MessageCodec.oneToOne(ChatMessages::write, ChatMessages::read);

    private ChatMessages() {}

    private static ChatMessage write(Message message) {
        return switch (message.role()) {
            case SYSTEM -> SystemMessage.from(message.text());
            case USER -> UserMessage.from(TextContent.from(message.text()));
            case ASSISTANT ->
                AiMessage.builder()
                        // A reply that only calls tools has no text.
                        .text(message.text().isEmpty() && !message.toolCalls().isEmpty() ? null : message.text())
                        .toolExecutionRequests(message.toolCalls().stream()
                                .map(ChatMessages::request)
                                .toList())
                        .attributes(PlainJson.toMap(message.metadata()))
                        .build();
            case TOOL -> ToolExecutionResultMessage.from(message.toolCallId(), message.toolName(), message.text());
        };
    }

    private static ToolExecutionRequest request(ToolCall call) {
        return ToolExecutionRequest.builder()
                .id(call.id())
                .name(call.name())
                .arguments(call.arguments())
                .build();
    }

    static Message read(ChatMessage message) {
        if (message instanceof AiMessage reply) {
            List<ToolCall> calls = reply.toolExecutionRequests().stream()
                    .map(request -> new ToolCall(text(request.id()), text(request.name()), text(request.arguments())))
                    .toList();
            return Message.assistant(text(reply.text()), calls).withMetadata(PlainJson.fromMap(reply.attributes()));
        }
        if (message instanceof ToolExecutionResultMessage result) {
            return new Message(
                    Role.TOOL, text(result.text()), List.of(), result.id(), result.toolName(), JsonObject.EMPTY);
        }
        return message instanceof UserMessage user
                ? Message.user(user.singleText())
                : Message.system(((SystemMessage) message).text());
    }

    static String text(@Nullable String text) {
        return Objects.toString(text, "");
    }
}
