package dev.turnproof.bridge.springai;

import dev.turnproof.api.message.Role;
import dev.turnproof.tck.internal.transcript.framework.MessagePart;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.content.Media;
import org.springframework.util.MimeType;

/** What Spring AI's messages hold beyond text, tool calls and metadata. */
final class MediaParts {
    static final List<MessagePart<Message>> ALL = List.of(
            MessagePart.of(
                    "media",
                    Role.USER,
                    (message, text) ->
                            ((UserMessage) message).mutate().media(media(text)).build()),
            MessagePart.of(
                    "media",
                    Role.ASSISTANT,
                    (message, text) -> AssistantMessage.builder()
                            .content(message.getText())
                            .properties(message.getMetadata())
                            .toolCalls(((AssistantMessage) message).getToolCalls())
                            .media(media(text))
                            .build()),
            MessagePart.call(
                    "call without text",
                    AssistantMessage.builder()
                            .toolCalls(List.of(new AssistantMessage.ToolCall("c1", "custom", "search", "{}")))
                            .build()));

    private MediaParts() {}

    /** Bytes that are no UTF-8, and an address. */
    private static List<Media> media(String text) {
        return List.of(
                Media.builder()
                        .id("file-1")
                        .name("photo")
                        .mimeType(MimeType.valueOf("image/png"))
                        .data(text.getBytes(StandardCharsets.UTF_16))
                        .build(),
                Media.builder()
                        .name("notes")
                        .mimeType(MimeType.valueOf("text/plain;format=flowed"))
                        .data(URI.create("https://example.com/a%20b?v=1"))
                        .build());
    }
}
