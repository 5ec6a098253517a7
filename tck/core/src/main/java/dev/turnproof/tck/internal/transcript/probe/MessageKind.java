package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.tck.internal.transcript.call.MessageText;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.internal.transcript.framework.MessagePart;
import dev.turnproof.tck.transcript.Ability;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One kind of message, as an ingredient.
 *
 * @param holding gives the message, or a call and its result, with that text in every place that holds one
 */
public record MessageKind(String name, Function<String, List<Message>> holding) {
    public static final MessageKind USER = new MessageKind("user", text -> List.of(Message.user(text)));
    public static final MessageKind ASSISTANT = new MessageKind("assistant", text -> List.of(Message.assistant(text)));
    public static final MessageKind SYSTEM = new MessageKind("system", text -> List.of(Message.system(text)));
    public static final MessageKind TOOL =
            new MessageKind("tool", text -> SampleEntries.toolRound(SampleEntries.call("c1", text), text));
    public static final MessageKind SIGNED = new MessageKind(
            "with metadata",
            text -> List.of(
                    Message.assistant("answer").withMetadata(JsonObject.EMPTY.with(MessageText.SIGNATURE, text))));

    static final Map<Ability, MessageKind> OPTIONAL =
            Map.of(Ability.SYSTEM_MESSAGES, SYSTEM, Ability.TOOL_MESSAGES, TOOL, Ability.METADATA, SIGNED);

    /** The message of that role with these parts, which get the text. The message itself gets a short one. */
    static MessageKind ofParts(Role role, List<MessagePart<?>> parts) {
        return new MessageKind(role + " with parts", text -> {
            Map<String, Json> texts = parts.stream()
                    .collect(Collectors.toMap(
                            MessagePart::name, part -> Json.of(text.isBlank() ? "blank" : text), (one, same) -> one));
            return of(role).with("text").stream()
                    .map(message ->
                            message.role() == role ? FrameworkModel.withParts(message, JsonObject.of(texts)) : message)
                    .toList();
        });
    }

    static MessageKind of(Role role) {
        return switch (role) {
            case SYSTEM -> SYSTEM;
            case USER -> USER;
            case ASSISTANT -> ASSISTANT;
            case TOOL -> TOOL;
        };
    }

    /** The same kind, for which a long text is cut, since it would stand in every part. */
    MessageKind brief() {
        return new MessageKind(
                name,
                text -> with(
                        text.length() > 200 ? text.substring(text.offsetByCodePoints(text.length(), -100)) : text));
    }

    public List<Message> with(String text) {
        return holding.apply(text);
    }

    @Override
    public String toString() {
        return name;
    }
}
