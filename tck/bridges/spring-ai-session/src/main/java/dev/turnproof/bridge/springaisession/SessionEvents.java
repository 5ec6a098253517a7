package dev.turnproof.bridge.springaisession;

import dev.turnproof.api.message.Role;
import dev.turnproof.bridge.springai.SpringMessages;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.internal.transcript.framework.MessagePart;
import dev.turnproof.tck.transcript.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.session.SessionEvent;

/** Translates between the kit's messages and session events, which have fields of their own around a message. */
final class SessionEvents {
    private static final String ANY_SESSION = "session";

    static final FrameworkModel<SessionEvent> MODEL = new FrameworkModel<>(
            parts(), SessionEvents::basic, event -> plain(event).findFirst().orElseThrow());

    private SessionEvents() {}

    private static List<MessagePart<SessionEvent>> parts() {
        var parts = new ArrayList<MessagePart<SessionEvent>>();
        SpringMessages.MODEL
                .parts()
                .forEach(part -> parts.add(part.inside(
                        SessionEvent::getMessage,
                        (event, message) -> copy(event).message(message).build())));
        parts.add(MessagePart.of(
                "branch",
                Role.ASSISTANT,
                (event, text) -> copy(event).branch("planner.researcher").build()));
        parts.add(MessagePart.of(
                "event metadata",
                Role.ASSISTANT,
                (event, text) -> copy(event)
                        .metadata(Map.of("note", text, "tokens", 12, SessionEvent.METADATA_SYNTHETIC, true))
                        .build()));
        return parts;
    }

    static SessionEvent.Builder copy(SessionEvent event) {
        return SessionEvent.builder()
                .id(event.getId())
                .sessionId(event.getSessionId())
                .timestamp(event.getTimestamp())
                .message(event.getMessage())
                .metadata(event.getMetadata())
                .branch(event.getBranch());
    }

    private static SessionEvent basic(Entry entry) {
        return SessionEvent.builder()
                .id(Objects.requireNonNull(entry.id()))
                .sessionId(ANY_SESSION)
                .timestamp(Objects.requireNonNull(entry.time()))
                .message(SpringMessages.write(entry.message()))
                .build();
    }

    /** One entry for each tool result in the event, and otherwise one. */
    static Stream<Entry> read(SessionEvent event) {
        return event.getMessage() instanceof ToolResponseMessage
                ? plain(event)
                : Stream.of(MODEL.read(copy(event).sessionId(ANY_SESSION).build()));
    }

    private static Stream<Entry> plain(SessionEvent event) {
        return SpringMessages.read(event.getMessage()).stream()
                .map(message -> new Entry(message, event.getId(), event.getTimestamp()));
    }
}
