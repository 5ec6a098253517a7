package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.tck.internal.transcript.call.MessageText;
import dev.turnproof.tck.transcript.Ability;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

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

    public List<Message> with(String text) {
        return holding.apply(text);
    }

    @Override
    public String toString() {
        return name;
    }
}
