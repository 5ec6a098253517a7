package dev.turnproof.api.json;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON array. */
public final class JsonArray implements Json {
    public static final JsonArray EMPTY = new JsonArray(List.of());

    private final List<Json> items;
    private final int depth;

    private JsonArray(List<Json> items) {
        int deepest = 0;
        for (Json item : items) {
            deepest = Math.max(deepest, item.depth());
        }
        this.items = items;
        this.depth = deepest + 1;
    }

    public static JsonArray of(Json... items) {
        return new JsonArray(List.of(items));
    }

    public static JsonArray of(Collection<? extends Json> items) {
        return new JsonArray(List.copyOf(items));
    }

    public static <T> JsonArray of(Collection<T> values, Function<? super T, ? extends Json> encode) {
        return new JsonArray(map(values, encode));
    }

    public List<Json> items() {
        return items;
    }

    /** Decodes an array of strings. */
    public List<String> strings() {
        return map(items, Json::asString);
    }

    /** Decodes an array of objects. */
    public <T> List<T> mapObjects(Function<JsonObject, T> decode) {
        return map(items, item -> decode.apply(item.asObject()));
    }

    /** Most arrays have one item or none, and setting up a stream would cost more than the work. */
    private static <A, B> List<B> map(Collection<A> values, Function<? super A, ? extends B> change) {
        var changed = new ArrayList<B>(values.size());
        values.forEach(value -> changed.add(change.apply(value)));
        return Collections.unmodifiableList(changed);
    }

    @Override
    public int depth() {
        return depth;
    }

    @Override
    public JsonArray asArray() {
        return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JsonArray array && items.equals(array.items);
    }

    @Override
    public int hashCode() {
        return items.hashCode();
    }

    @Override
    public String toString() {
        return JsonWriter.write(this);
    }
}
