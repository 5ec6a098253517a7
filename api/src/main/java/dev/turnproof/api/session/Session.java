package dev.turnproof.api.session;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A conversation as a store sees it: a JSON document of which it reads only the {@linkplain #summary() summary}. Save
 * {@link #encode()} and give it back to {@link #decode(String)}.
 */
public final class Session {
    private final JsonObject json;
    private final SessionSummary summary;

    private Session(JsonObject json, SessionSummary summary) {
        Limits.requireDepth("session", json);
        this.json = json;
        this.summary = summary;
    }

    /** @throws RejectedException if a summary field is missing or malformed, or the document is too deep */
    public static Session of(JsonObject json) {
        try {
            return new Session(json, SessionSummary.fromJson(json));
        } catch (JsonException e) {
            throw new RejectedException("not a session: " + e.getMessage(), e);
        }
    }

    /** @throws CorruptRecordException if the stored text is not a session */
    public static Session decode(String stored) {
        try {
            return of(JsonObject.parse(stored));
        } catch (JsonException | RejectedException e) {
            throw new CorruptRecordException("a stored session is damaged: " + e.getMessage(), e);
        }
    }

    /** Compact JSON that any UTF-8 text column holds exactly. */
    public String encode() {
        return json.toString();
    }

    public JsonObject json() {
        return json;
    }

    public SessionSummary summary() {
        return summary;
    }

    public String id() {
        return summary.id();
    }

    /** The items of a list; none if the document has no array there. */
    public List<Json> items(SessionList list) {
        return json.get(list.field()) instanceof JsonArray array ? array.items() : List.of();
    }

    /** This session with its lists emptied. */
    public Session head() {
        JsonObject head = json;
        for (SessionList list : SessionList.values()) {
            if (!items(list).isEmpty()) {
                head = head.with(list.field(), JsonArray.EMPTY);
            }
        }
        return new Session(head, summary);
    }

    /** Puts items back into a {@linkplain #head() head}. With no items the session stays as it is. */
    public Session withItems(SessionList list, List<? extends Json> items) {
        return items.isEmpty() ? this : new Session(json.with(list.field(), JsonArray.of(items)), summary);
    }

    /** What {@link SessionRepository#append} stores: the addition's head, and its items after this session's. */
    public Session plus(Session addition) {
        Session result = addition;
        for (SessionList list : SessionList.values()) {
            var joined = new ArrayList<>(items(list));
            joined.addAll(addition.items(list));
            result = result.withItems(list, joined);
        }
        return result;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Session session && json.equals(session.json);
    }

    @Override
    public int hashCode() {
        return json.hashCode();
    }

    @Override
    public String toString() {
        return encode();
    }
}
