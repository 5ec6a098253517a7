package dev.turnproof.selftest.store;

import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonNumber;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Ways to change JSON, as a careless backend would. */
final class Rewrite {
    private Rewrite() {}

    /** Applies the change to every value, the innermost first. */
    static Json values(Json value, UnaryOperator<Json> change) {
        if (value instanceof JsonObject object) {
            var fields = new LinkedHashMap<String, Json>();
            object.fields().forEach((name, field) -> fields.put(name, values(field, change)));
            return change.apply(JsonObject.of(fields));
        }
        return change.apply(
                value instanceof JsonArray array ? JsonArray.of(array.items(), item -> values(item, change)) : value);
    }

    static UnaryOperator<Json> texts(UnaryOperator<String> change) {
        return value -> value instanceof JsonString text ? Json.of(change.apply(text.value())) : value;
    }

    static UnaryOperator<Json> numbers(UnaryOperator<BigDecimal> change) {
        return value -> value instanceof JsonNumber number ? JsonNumber.of(change.apply(number.value())) : value;
    }

    static UnaryOperator<Json> keys(UnaryOperator<String> change) {
        return objects(object -> {
            var fields = new LinkedHashMap<String, Json>();
            object.fields().forEach((name, field) -> fields.put(change.apply(name), field));
            return JsonObject.of(fields);
        });
    }

    static UnaryOperator<Json> objects(UnaryOperator<JsonObject> change) {
        return value -> value instanceof JsonObject object ? change.apply(object) : value;
    }

    static UnaryOperator<Json> dropping(BiPredicate<String, Json> field) {
        return objects(object -> without(object, field));
    }

    static JsonObject without(JsonObject object, BiPredicate<String, Json> unwanted) {
        var fields = new LinkedHashMap<>(object.fields());
        fields.entrySet().removeIf(field -> unwanted.test(field.getKey(), field.getValue()));
        return JsonObject.of(fields);
    }

    static JsonObject history(JsonObject session, UnaryOperator<List<Json>> change) {
        return session.get("history") instanceof JsonArray items
                ? session.with("history", JsonArray.of(change.apply(items.items())))
                : session;
    }

    static JsonObject messages(JsonObject session, UnaryOperator<JsonObject> change) {
        return history(
                session,
                items -> items.stream()
                        .map(item -> item instanceof JsonObject message && message.has("role")
                                ? change.apply(message)
                                : item)
                        .toList());
    }

    static JsonObject times(JsonObject session, UnaryOperator<Instant> change) {
        JsonObject changed = session;
        for (String name : List.of("createdAt", "updatedAt", "archivedAt")) {
            changed = changed.with(
                    name,
                    session.optional(name, Times::read)
                            .map(change)
                            .map(Times::format)
                            .orElse(null));
        }
        return changed;
    }

    static <T> List<T> reversed(List<T> items) {
        var copy = new ArrayList<>(items);
        Collections.reverse(copy);
        return copy;
    }

    static String cut(String text, int length) {
        return text.substring(0, Math.min(length, text.length()));
    }

    /** As a three-byte character set stores it. */
    static String withoutEmoji(String text) {
        return text.replaceAll("[\\x{10000}-\\x{10ffff}]", "?");
    }

    /** What SQL's LIKE makes of a name. */
    static Predicate<String> like(String name) {
        return Pattern.compile(Pattern.quote(name).replace("%", "\\E.*\\Q").replace("_", "\\E.\\Q"))
                .asMatchPredicate();
    }
}
