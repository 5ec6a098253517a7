package dev.turnproof.tck.internal.runtime.generated;

import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.check.Trial;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The values that an earlier finding needs. Later rules leave them out, so that one defect does not hide the next. */
final class SpoiledIngredients implements Subject.Resource {
    private final Set<List<Object>> values = ConcurrentHashMap.newKeySet();

    static SpoiledIngredients of(Trial trial) {
        return trial.subject().shared(SpoiledIngredients.class, SpoiledIngredients.class, SpoiledIngredients::new);
    }

    void add(Ingredient<?> ingredient, Object value) {
        values.add(List.of(ingredient.name(), value));
    }

    <T> Ingredient<T> without(Ingredient<T> ingredient) {
        return ingredient.where(value -> !values.contains(List.of(ingredient.name(), value)));
    }

    @Override
    public void close() {}
}
