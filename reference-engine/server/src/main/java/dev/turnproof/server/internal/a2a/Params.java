package dev.turnproof.server.internal.a2a;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Fields as ProtoJSON spells them: an empty string is an absent one, and a number may stand in quotes. */
final class Params {

    private static final Pattern WORD_BREAK = Pattern.compile("_([a-z])");

    private Params() {}

    /** The object with its own fields in camel case, since a reader of ProtoJSON also takes {@code context_id}. */
    static JsonObject of(Json value) {
        var fields = new LinkedHashMap<String, Json>();
        value.asObject()
                .fields()
                .forEach((name, field) -> fields.put(
                        WORD_BREAK
                                .matcher(name)
                                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT)),
                        field));
        return JsonObject.of(fields);
    }

    static Optional<String> text(JsonObject json, String name) {
        return json.optional(name, Json::asString).filter(text -> !text.isEmpty());
    }

    static boolean flag(JsonObject json, String name) {
        return json.optional(name, Json::asBoolean).orElse(false);
    }

    static long historyLength(JsonObject json) {
        return number(json, "historyLength", 0, Integer.MAX_VALUE).orElse((long) Integer.MAX_VALUE);
    }

    static Optional<Long> number(JsonObject json, String name, long least, long most) {
        return json.optional(name, value -> {
            long number = (value instanceof JsonString quoted ? Json.parse(quoted.value()) : value).asLong();
            if (number < least || number > most) {
                throw new JsonException("expected " + least + " to " + most);
            }
            return number;
        });
    }
}
