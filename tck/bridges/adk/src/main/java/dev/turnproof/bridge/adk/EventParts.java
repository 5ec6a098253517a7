package dev.turnproof.bridge.adk;

import com.google.adk.events.Event;
import com.google.adk.events.EventActions;
import com.google.genai.types.Content;
import com.google.genai.types.Part;
import dev.turnproof.api.message.Role;
import dev.turnproof.tck.internal.transcript.framework.MessagePart;
import dev.turnproof.tck.internal.transcript.framework.ObjectFields;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every field of an event, of its actions and of a part of its content, as the ADK on the class path has them. */
final class EventParts {
    /** A basic event has these. One that is partial is not stored at all. */
    private static final Set<String> NOT_PARTS =
            Set.of("id", "timestamp", "content", "actions", "stateDelta", "partial");

    private EventParts() {}

    static List<MessagePart<Event>> all() {
        var parts = new ArrayList<MessagePart<Event>>();
        addFields(parts, Event.class, event -> event);
        addFields(parts, EventActions.class, Event::actions);
        for (Field field : ObjectFields.declaredBy(Part.builder().build().getClass())) {
            String name = field.getName();
            Role role = switch (name) {
                case "functionResponse" -> Role.TOOL;
                case "inlineData", "fileData", "videoMetadata", "mediaResolution" -> Role.USER;
                default -> Role.ASSISTANT;
            };
            String title = switch (name) {
                case "text" -> "several texts";
                case "functionCall", "functionResponse" -> "whole " + name;
                default -> name;
            };
            // A second call or result would be one that no other message matches.
            boolean usesTools = name.startsWith("function");
            parts.add(new MessagePart<>(title, role, !usesTools, usesTools, (event, text) -> {
                Part part = (name.startsWith("thought") ? Part.builder().text(text) : Part.builder()).build();
                new SampleValues(text).fill(part, field);
                Content content = event.content().orElseThrow();
                event.setContent(content.toBuilder()
                        .parts(Stream.concat(content.parts().orElseThrow().stream(), Stream.of(part))
                                .toList())
                        .build());
                return event;
            }));
        }
        parts.add(MessagePart.of(
                "not partial",
                Role.ASSISTANT,
                (event, text) -> event.toBuilder().partial(false).build()));
        parts.add(new MessagePart<>("no content", Role.ASSISTANT, false, (event, text) -> {
            event.setContent(null);
            return event;
        }));
        return parts;
    }

    private static void addFields(List<MessagePart<Event>> parts, Class<?> type, Function<Event, Object> holder) {
        ObjectFields.declaredBy(type).stream()
                .filter(field -> !NOT_PARTS.contains(field.getName()))
                .forEach(field -> parts.add(MessagePart.of(field.getName(), Role.ASSISTANT, (event, text) -> {
                    new SampleValues(text).fill(holder.apply(event), field);
                    return event;
                })));
    }
}
