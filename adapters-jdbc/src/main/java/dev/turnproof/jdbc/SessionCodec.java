package dev.turnproof.jdbc;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** A session is stored as its head, and for each write that added list items, one record that holds them. */
final class SessionCodec {
    private SessionCodec() {}

    /** Such as {@code {"history":[...],"turns":[...]}}, or no bytes when every list is empty. */
    static byte[] encodeItems(Session session) {
        JsonObject lists = JsonObject.EMPTY;
        for (SessionList list : SessionList.values()) {
            if (!session.items(list).isEmpty()) {
                lists = lists.with(list.field(), session.json().get(list.field()));
            }
        }
        return lists.fields().isEmpty() ? new byte[0] : lists.toBytes();
    }

    static Session decode(String sessionId, byte[] head, Collection<byte[]> itemRecords) {
        try {
            Session session = Session.of(JsonObject.parse(head));
            List<JsonObject> records =
                    itemRecords.stream().map(JsonObject::parse).toList();
            for (SessionList list : SessionList.values()) {
                var items = new ArrayList<Json>();
                for (JsonObject record : records) {
                    if (record.get(list.field()) instanceof JsonArray added) {
                        items.addAll(added.items());
                    }
                }
                session = session.withItems(list, items);
            }
            return session;
        } catch (JsonException | RejectedException e) {
            throw new CorruptRecordException("session \"" + sessionId + "\" is damaged: " + e.getMessage(), e);
        }
    }
}
