package dev.turnproof.bridge.adk;

import com.google.adk.events.Event;
import com.google.adk.events.EventActions;
import com.google.adk.sessions.State;
import com.google.genai.types.Content;
import com.google.genai.types.FunctionCall;
import com.google.genai.types.FunctionResponse;
import com.google.genai.types.Part;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.internal.transcript.framework.PlainJson;
import dev.turnproof.tck.transcript.Entry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Translates between the kit's messages and ADK's events, whose state delta is the metadata. */
final class Events {
    /** ADK has only maps for arguments and results, so a text that a map would change goes under this name. */
    private static final String TEXT = "text";

    private static final String USER = "user";

    static final FrameworkModel<Event> MODEL = new FrameworkModel<>(EventParts.all(), Events::write, Events::read);

    private Events() {}

    static Event write(Entry entry) {
        Message message = entry.message();
        var parts = new ArrayList<Part>();
        if (message.role() == Role.TOOL) {
            parts.add(Part.builder()
                    .functionResponse(FunctionResponse.builder()
                            .id(Objects.requireNonNull(message.toolCallId()))
                            .name(Objects.requireNonNull(message.toolName()))
                            .response(toMap(message.text())))
                    .build());
        } else if (!message.text().isEmpty() || message.toolCalls().isEmpty()) {
            parts.add(Part.fromText(message.text()));
        }
        for (ToolCall call : message.toolCalls()) {
            parts.add(Part.builder()
                    .functionCall(FunctionCall.builder()
                            .id(call.id())
                            .name(call.name())
                            .args(toMap(call.arguments())))
                    .build());
        }
        Map<String, Object> delta = PlainJson.toMap(message.metadata());
        delta.replaceAll((name, value) -> value == null ? State.REMOVED : value);
        return Event.builder()
                .id(Objects.requireNonNull(entry.id()))
                .invocationId("invocation")
                .author(message.role() == Role.USER ? USER : "agent")
                .content(Content.builder()
                        .role(message.role() == Role.ASSISTANT ? "model" : USER)
                        .parts(parts)
                        .build())
                .actions(EventActions.builder().stateDelta(delta).build())
                .timestamp(Objects.requireNonNull(entry.time()).toEpochMilli())
                .build();
    }

    static Entry read(Event event) {
        Message message = event.functionResponses().isEmpty()
                ? said(event)
                : result(event.functionResponses().get(0));
        JsonObject metadata = event.actions() == null
                ? JsonObject.EMPTY
                : PlainJson.fromMap(event.actions().stateDelta());
        return new Entry(message.withMetadata(metadata), event.id(), Instant.ofEpochMilli(event.timestamp()));
    }

    private static Message said(Event event) {
        String text = event.content().flatMap(Content::parts).orElse(List.of()).stream()
                .flatMap(part -> part.text().stream())
                .collect(Collectors.joining());
        List<ToolCall> calls = event.functionCalls().stream()
                .map(call -> new ToolCall(
                        call.id().orElse(""),
                        call.name().orElse(""),
                        toText(call.args().orElse(Map.of()))))
                .toList();
        return USER.equals(event.author()) ? Message.user(text) : Message.assistant(text, calls);
    }

    private static Message result(FunctionResponse response) {
        var call = new ToolCall(response.id().orElse(""), response.name().orElse(""), "");
        return Message.toolResult(call, toText(response.response().orElse(Map.of())));
    }

    private static Map<String, Object> toMap(String text) {
        try {
            JsonObject fields = JsonObject.parse(text);
            Map<String, Object> map = PlainJson.toMap(fields);
            // A store is free to reorder keys, so a map with several would not give the text back.
            return map.size() <= 1 && toText(map).equals(text) ? map : Map.of(TEXT, text);
        } catch (JsonException notAnObject) {
            return Map.of(TEXT, text);
        }
    }

    private static String toText(Map<String, Object> map) {
        return map.get(TEXT) instanceof String text
                ? text
                : PlainJson.fromMap(map).toString();
    }
}
