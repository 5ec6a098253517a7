package dev.turnproof.tck.internal.explorer.ingredient;

import java.util.HashMap;
import java.util.Map;

/** One value of each crossed ingredient. */
public record Mix(Map<String, Object> values) {
    public static final Mix PLAIN = new Mix(Map.of());

    @SuppressWarnings("unchecked") // An ingredient's name fixes its type.
    public <T> T get(Ingredient<T> ingredient) {
        return (T) values.getOrDefault(ingredient.name(), ingredient.plain());
    }

    public <T> Mix with(Ingredient<T> ingredient, T value) {
        var all = new HashMap<>(values);
        all.put(ingredient.name(), value);
        return new Mix(all);
    }
}
