package dev.turnproof.tck.http.internal.agent;

import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import java.util.List;
import java.util.UUID;

/** Reads the protocols' JSON, in which nearly every field may be absent. */
public final class AgentJson {
    private AgentJson() {}

    public static String string(JsonObject json, String field) {
        return json.get(field) instanceof JsonString text ? text.value() : "";
    }

    public static JsonObject object(JsonObject json, String field) {
        return json.get(field) instanceof JsonObject object ? object : JsonObject.EMPTY;
    }

    public static List<JsonObject> objects(JsonObject json, String field) {
        return json.get(field) instanceof JsonArray items ? items.mapObjects(item -> item) : List.of();
    }

    public static String newId() {
        return UUID.randomUUID().toString();
    }
}
