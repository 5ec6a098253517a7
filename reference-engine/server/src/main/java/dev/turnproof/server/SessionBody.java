package dev.turnproof.server;

import dev.turnproof.api.conversation.ChatMessage;
import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.server.internal.http.Exchange;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** A session as an answer. A long one goes out in pieces, and is never whole as JSON values or in one array. */
final class SessionBody {

    private static final int PIECE_ITEMS = 500;

    private final List<Supplier<byte[]>> pieces = new ArrayList<>();

    private SessionBody() {}

    /** @param more fields to add */
    static void send(Exchange exchange, int status, Conversation session, JsonObject more) {
        exchange.set("ETag", Conditions.etag(session.revision()));
        if (session.messages().size() <= PIECE_ITEMS) {
            exchange.send(status, session.toJson().withAll(more));
            return;
        }
        String head = session.withLists(List.of(), List.of(), List.of())
                .toJson()
                .without("history")
                .without("messages")
                .without("turns")
                .withAll(more)
                .toString();
        var body = new SessionBody();
        body.add(head.substring(0, head.length() - 1));
        body.addList("history", session.history(), Message::toJson);
        body.addList("messages", session.messages(), ChatMessage::toJson);
        body.addList("turns", session.turns(), Turn::toJson);
        body.add("}");
        exchange.send(status, Exchange.JSON, body.pieces);
    }

    private <T> void addList(String name, List<T> items, Function<T, JsonObject> encode) {
        add(",\"" + name + "\":[");
        for (int from = 0; from < items.size(); from += PIECE_ITEMS) {
            List<T> some = items.subList(from, Math.min(items.size(), from + PIECE_ITEMS));
            char separator = from == 0 ? ' ' : ',';
            pieces.add(() -> {
                // An array whose brackets are overwritten is a run of items.
                byte[] array = JsonArray.of(some, encode).toBytes();
                array[0] = (byte) separator;
                array[array.length - 1] = ' ';
                return array;
            });
        }
        add("]");
    }

    private void add(String text) {
        pieces.add(() -> text.getBytes(StandardCharsets.UTF_8));
    }
}
