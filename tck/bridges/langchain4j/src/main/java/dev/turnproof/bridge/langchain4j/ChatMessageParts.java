package dev.turnproof.bridge.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.audio.Audio;
import dev.langchain4j.data.image.Image;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.AudioContent;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.CustomMessage;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.PdfFileContent;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.data.message.VideoContent;
import dev.turnproof.api.message.Role;
import dev.turnproof.tck.internal.transcript.framework.MessagePart;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** What LangChain4j's messages hold beyond one text, tool calls and attributes. */
final class ChatMessageParts {
    private static final String PLACE = "https://example.com/a%20b/file?size=2&v=1";

    static final List<MessagePart<ChatMessage>> ALL = List.of(
            MessagePart.of(
                    "thinking",
                    Role.ASSISTANT,
                    (message, text) ->
                            ((AiMessage) message).toBuilder().thinking(text).build()),
            MessagePart.of(
                    "name",
                    Role.USER,
                    (message, text) ->
                            ((UserMessage) message).toBuilder().name("ada").build()),
            content("image", text -> ImageContent.from(base64(text), "image/png", ImageContent.DetailLevel.HIGH)),
            content(
                    "image",
                    text -> ImageContent.from(
                            Image.builder().url(PLACE).revisedPrompt("a cat").build())),
            content("several texts", TextContent::from),
            content("audio", text -> AudioContent.from(base64(text), "audio/wav")),
            content("audio", text -> AudioContent.from(PLACE)),
            content(
                    "audio",
                    text -> AudioContent.from(Audio.builder()
                            .binaryData(bytes(text))
                            .mimeType("audio/ogg")
                            .build())),
            content("video", text -> VideoContent.from(base64(text), "video/mp4")),
            content("video", text -> VideoContent.from(PLACE)),
            content("pdf", text -> PdfFileContent.from(base64(text), "application/pdf")),
            content("pdf", text -> PdfFileContent.from(PLACE)),
            MessagePart.of(
                    "isError",
                    Role.TOOL,
                    (message, text) -> ((ToolExecutionResultMessage) message)
                            .toBuilder().isError(true).build()),
            MessagePart.of("image in a tool result", Role.TOOL, (message, text) -> {
                var result = (ToolExecutionResultMessage) message;
                return result.toBuilder()
                        .contents(plus(result.contents(), ImageContent.from(base64(text), "image/png")))
                        .build();
            }),
            // Some providers give a call no id.
            MessagePart.call(
                    "call without id",
                    AiMessage.from(
                            ToolExecutionRequest.builder()
                                    .name("search")
                                    .arguments("{}")
                                    .build(),
                            ToolExecutionRequest.builder().name("clock").build())),
            new MessagePart<>(
                    "thinking alone",
                    Role.ASSISTANT,
                    false,
                    (message, text) -> AiMessage.builder().thinking(text).build()),
            new MessagePart<>(
                    "image first",
                    Role.USER,
                    false,
                    (message, text) -> UserMessage.from(ImageContent.from(PLACE), TextContent.from(text))),
            new MessagePart<>(
                    "image alone", Role.USER, false, (message, text) -> UserMessage.from(ImageContent.from(PLACE))),
            new MessagePart<>(
                    "CustomMessage",
                    Role.USER,
                    false,
                    (message, text) -> CustomMessage.from(Map.of("document", text))));

    private ChatMessageParts() {}

    private static MessagePart<ChatMessage> content(String name, Function<String, Content> content) {
        return MessagePart.of(name, Role.USER, (message, text) -> {
            var user = (UserMessage) message;
            return user.toBuilder()
                    .contents(plus(user.contents(), content.apply(text)))
                    .build();
        });
    }

    private static List<Content> plus(List<Content> contents, Content more) {
        return Stream.concat(contents.stream(), Stream.of(more)).toList();
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_16);
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(bytes(text));
    }
}
