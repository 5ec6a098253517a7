package dev.turnproof.tck.internal.projection;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.projection.ViewField;
import java.util.LinkedHashMap;
import java.util.Set;

/** Brings views to one spelling, so that they can be compared. */
final class Views {
    static final JsonObject IDLE = JsonObject.EMPTY.with("status", "idle");

    private static final Set<Json> NOTHING = Set.of(JsonLiteral.NULL, Json.of(""), JsonArray.EMPTY);

    private Views() {}

    static JsonObject only(Set<ViewField> fields, JsonObject view) {
        var kept = new LinkedHashMap<String, Json>();
        for (ViewField field : ViewField.values()) {
            Json value = view.get(field.key());
            if (value != null && fields.contains(field)) {
                kept.put(field.key(), value);
            }
        }
        return trimmed(JsonObject.of(kept)).asObject();
    }

    static Json trimmed(Json value) {
        if (value instanceof JsonArray array) {
            return JsonArray.of(array.items(), Views::trimmed);
        }
        if (value instanceof JsonObject object) {
            var kept = new LinkedHashMap<String, Json>();
            object.fields().forEach((key, field) -> {
                if (!NOTHING.contains(field)) {
                    kept.put(key, trimmed(field));
                }
            });
            return JsonObject.of(kept);
        }
        return value;
    }
}
