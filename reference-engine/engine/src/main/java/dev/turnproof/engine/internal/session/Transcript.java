package dev.turnproof.engine.internal.session;

import dev.turnproof.api.conversation.ChatMessage;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.engine.internal.config.Lists;
import java.util.List;
import java.util.function.Function;

/**
 * A session's three lists, decoded, or what one turn adds to them.
 *
 * @param bytes roughly the heap that they take
 */
public record Transcript(List<Message> history, List<ChatMessage> messages, List<Turn> turns, long bytes)
        implements Addition {
    public static final Transcript EMPTY = new Transcript(List.of(), List.of(), List.of(), 0);

    private static final int ITEM_BYTES = 128;
    private static final int TURN_BYTES = 768;

    public static Transcript of(List<Message> history, List<ChatMessage> messages, List<Turn> turns) {
        long chars = 0;
        for (Message message : history) {
            chars += message.text().length();
            chars += message.metadata().fields().isEmpty()
                    ? 0
                    : message.metadata().toString().length();
            for (ToolCall call : message.toolCalls()) {
                chars += ITEM_BYTES + call.arguments().length();
            }
        }
        for (ChatMessage message : messages) {
            chars += message.text().length();
        }
        long overhead = (long) ITEM_BYTES * (history.size() + messages.size()) + (long) TURN_BYTES * turns.size();
        return new Transcript(history, messages, turns, Character.BYTES * chars + overhead);
    }

    /** @throws CorruptRecordException if any item is damaged */
    static Transcript read(Session session) {
        try {
            return of(
                    items(session, SessionList.HISTORY, Message::fromJson),
                    items(session, SessionList.MESSAGES, ChatMessage::fromJson),
                    items(session, SessionList.TURNS, Turn::fromJson));
        } catch (JsonException e) {
            throw new CorruptRecordException("session \"" + session.id() + "\" is damaged: " + e.getMessage(), e);
        }
    }

    Transcript plus(Transcript added) {
        return new Transcript(
                Lists.join(history, added.history),
                Lists.join(messages, added.messages),
                Lists.join(turns, added.turns),
                bytes + added.bytes);
    }

    @Override
    public Session into(Head head) {
        return Session.of(head.json())
                .withItems(
                        SessionList.HISTORY,
                        history.stream().map(Message::toJson).toList())
                .withItems(
                        SessionList.MESSAGES,
                        messages.stream().map(ChatMessage::toJson).toList())
                .withItems(SessionList.TURNS, turns.stream().map(Turn::toJson).toList());
    }

    private static <T> List<T> items(Session session, SessionList list, Function<JsonObject, T> decode) {
        return session.json().required(list.field(), items -> items.asArray().mapObjects(decode));
    }
}
