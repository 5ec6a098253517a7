package dev.turnproof.tck.internal.transcript.framework;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Base64;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every field of a framework's object as JSON. A framework's own {@code equals} and serializer may each leave some out,
 * and neither says where two objects differ. Null, false and empty fields count as absent, and transient and volatile ones as caches.
 */
public final class ObjectFields {
    private static final int DEEPEST = 40;
    private static final List<Json> ABSENT =
            List.of(JsonLiteral.NULL, JsonLiteral.FALSE, Json.of(""), JsonArray.EMPTY, JsonObject.EMPTY);
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return Stream.<Class<?>>iterate(type, own -> !isPlatform(own), Class::getSuperclass)
                    .flatMap(own -> Stream.of(own.getDeclaredFields()))
                    .filter(field ->
                            (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT | Modifier.VOLATILE)) == 0)
                    .filter(field -> !field.isSynthetic() && field.trySetAccessible())
                    .toList();
        }
    };

    private final Map<Field, Boolean> seen = new HashMap<>();

    private ObjectFields() {}

    public static JsonObject of(Object object) {
        return new ObjectFields().fields(object, 0);
    }

    public static List<Field> declaredBy(Class<?> type) {
        return FIELDS.get(type);
    }

    /** The fields, in these objects and all that they hold, that have a value in none. Each is named with its class. */
    public static Set<String> neverSet(List<?> objects) {
        var walk = new ObjectFields();
        objects.forEach(object -> walk.fields(object, 0));
        return walk.seen.entrySet().stream()
                .filter(field -> !field.getValue())
                .map(field -> field.getKey().getDeclaringClass().getSimpleName() + "."
                        + field.getKey().getName())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public static @Nullable Object get(Field field, Object holder) {
        try {
            return field.get(holder);
        } catch (IllegalAccessException e) {
            throw new LinkageError(field.toString(), e);
        }
    }

    private JsonObject fields(Object object, int depth) {
        var fields = new LinkedHashMap<String, Json>();
        for (Field field : depth < DEEPEST ? declaredBy(object.getClass()) : List.<Field>of()) {
            Json value = value(get(field, object), depth + 1);
            seen.merge(field, !ABSENT.contains(value), Boolean::logicalOr);
            if (!ABSENT.contains(value)) {
                fields.put(field.getName(), value);
            }
        }
        return JsonObject.of(fields);
    }

    private Json value(@Nullable Object value, int depth) {
        if (value instanceof Optional<?> optional) {
            return value(optional.orElse(null), depth);
        }
        if (value instanceof byte[] bytes) {
            return JsonObject.EMPTY.with("bytes", Base64.getEncoder().encodeToString(bytes));
        }
        if (value instanceof Map<?, ?> map) {
            var entries = new LinkedHashMap<String, Json>();
            map.forEach((name, inner) -> entries.put(String.valueOf(name), value(inner, depth + 1)));
            return JsonObject.of(entries);
        }
        if (value instanceof Collection<?> items) {
            Stream<Json> all = items.stream().map(item -> value(item, depth + 1));
            return JsonArray.of(
                    (value instanceof Set<?> ? all.sorted(Comparator.comparing(Json::toString)) : all).toList());
        }
        return value == null || value instanceof Enum<?> || isPlatform(value.getClass())
                ? PlainJson.fromJava(value)
                : fields(value, depth);
    }

    private static boolean isPlatform(Class<?> type) {
        return type.getName().startsWith("java.");
    }
}
