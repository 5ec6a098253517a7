package dev.turnproof.tck.internal.transcript.framework;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.tck.transcript.Entry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Translates a framework's messages, with all that the kit's have no room for. That travels in the metadata under
 * {@link #KEY}: on the way in as the names of the parts to add, each with its text, and on the way out as the fields in
 * which the framework's message differs from a basic one.
 *
 * @param basic the framework's message for one that has no parts
 * @param plain as much of any message as the kit's can say
 */
public record FrameworkModel<M>(List<MessagePart<M>> parts, Function<Entry, M> basic, Function<M, Entry> plain) {
    public static final String KEY = "framework";

    /** What a message holds under {@link #KEY}. */
    public static JsonObject partsOf(Message message) {
        return message.metadata().get(KEY) instanceof JsonObject parts ? parts : JsonObject.EMPTY;
    }

    public static Message withParts(Message message, JsonObject parts) {
        JsonObject metadata = message.metadata();
        return message.withMetadata(parts.fields().isEmpty() ? metadata.without(KEY) : metadata.with(KEY, parts));
    }

    public M write(Entry entry) {
        JsonObject wanted = partsOf(entry.message());
        M written = basic.apply(new Entry(withParts(entry.message(), JsonObject.EMPTY), entry.id(), entry.time()));
        for (MessagePart<M> part : parts) {
            if (part.role() == entry.message().role() && wanted.has(part.name())) {
                written = part.add().apply(written, wanted.string(part.name()));
            }
        }
        return written;
    }

    public Entry read(M message) {
        Entry entry = plain.apply(message);
        JsonObject usual = basicFields(entry);
        var own = new LinkedHashMap<>(ObjectFields.of(message).fields());
        own.entrySet().removeIf(field -> field.getValue().equals(usual.get(field.getKey())));
        return new Entry(withParts(entry.message(), JsonObject.of(own)), entry.id(), entry.time());
    }

    private JsonObject basicFields(Entry entry) {
        try {
            return ObjectFields.of(basic.apply(entry));
        } catch (RuntimeException unfit) {
            // A store can give back what no caller could have built, such as a result without an id.
            return JsonObject.EMPTY;
        }
    }

    /** For a bridge's own test: the fields of the framework that neither a basic message nor any part sets. */
    public Set<String> untriedFields() {
        var call = new ToolCall("c1", "search", "{}");
        List<Message> basics = List.of(
                Message.system("a"),
                Message.user("a"),
                Message.assistant("a", List.of(call)),
                Message.toolResult(call, "a"));
        var samples = new ArrayList<M>();
        for (Message message : basics) {
            var entry =
                    new Entry(message.withMetadata(JsonObject.EMPTY.with("note", "a")), "id", Instant.ofEpochSecond(1));
            samples.add(write(entry));
            parts.forEach(part -> samples.add(
                    write(entry.withMessage(withParts(entry.message(), JsonObject.EMPTY.with(part.name(), "a"))))));
        }
        return ObjectFields.neverSet(samples);
    }

    /** What a store that changes nothing gives back. */
    public Message asRead(Message written) {
        return read(write(new Entry(written, "id", Instant.ofEpochSecond(1)))).message();
    }
}
