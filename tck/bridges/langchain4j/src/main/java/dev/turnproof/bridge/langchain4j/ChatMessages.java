package dev.turnproof.bridge.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.internal.transcript.framework.PlainJson;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.MessageCodec;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Translates between the kit's messages and LangChain4j's, whose attributes are the metadata. */
final class ChatMessages {
    static final FrameworkModel<ChatMessage> MODEL = new FrameworkModel<>(
            ChatMessageParts.ALL, entry -> write(entry.message()), message -> Entry.of(read(message)));
    static final MessageCodec<ChatMessage> CODEC = MessageCodec.oneToOne(
            message -> MODEL.write(Entry.of(message)),
            message -> MODEL.read(message).message());

    private ChatMessages() {}

    private static ChatMessage write(Message message) {
        Map<String, Object> attributes = PlainJson.toMap(message.metadata());
        return switch (message.role()) {
            case SYSTEM ->
                attributes.isEmpty()
                        ? SystemMessage.from(message.text())
                        : SystemMessage.builder()
                                .text(message.text())
                                .attributes(attributes)
                                .build();
            case USER ->
                UserMessage.builder()
                        .addContent(TextContent.from(message.text()))
                        .attributes(attributes)
                        .build();
            case ASSISTANT ->
                AiMessage.builder()
                        // A reply that only calls tools has no text.
                        .text(message.text().isEmpty() && !message.toolCalls().isEmpty() ? null : message.text())
                        .toolExecutionRequests(message.toolCalls().stream()
                                .map(ChatMessages::request)
                                .toList())
                        .attributes(attributes)
                        .build();
            case TOOL ->
                attributes.isEmpty()
                        ? ToolExecutionResultMessage.from(message.toolCallId(), message.toolName(), message.text())
                        : ToolExecutionResultMessage.builder()
                                .id(message.toolCallId())
                                .toolName(message.toolName())
                                .text(message.text())
                                .attributes(attributes)
                                .build();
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
                    Role.TOOL,
                    textOf(result.contents()),
                    List.of(),
                    result.id(),
                    result.toolName(),
                    PlainJson.fromMap(result.attributes()));
        }
        if (message instanceof SystemMessage system) {
            return Message.system(system.text()).withMetadata(PlainJson.fromMap(system.attributes()));
        }
        return message instanceof UserMessage user
                ? Message.user(textOf(user.contents())).withMetadata(PlainJson.fromMap(user.attributes()))
                : Message.user("");
    }

    private static String textOf(List<Content> contents) {
        return contents.stream()
                .map(content -> content instanceof TextContent text ? text.text() : "")
                .collect(Collectors.joining());
    }

    static String text(@Nullable String text) {
        return Objects.toString(text, "");
    }
}
