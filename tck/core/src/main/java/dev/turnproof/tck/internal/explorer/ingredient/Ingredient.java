package dev.turnproof.tck.internal.explorer.ingredient;

import java.util.List;
import java.util.function.Predicate;

/**
 * One named dimension of a plan. Reports show its values by their {@code toString()}.
 *
 * @param plain what a plan gets that does not cross this ingredient
 * @param costly those of the values that are too slow to repeat often
 */
public record Ingredient<T>(String name, T plain, List<T> values, List<T> costly) {
    public Ingredient {
        values = List.copyOf(values);
        costly = List.copyOf(costly);
    }

    /** The first value is the plain one. */
    public static <T> Ingredient<T> of(String name, List<T> values) {
        return new Ingredient<>(name, values.get(0), values, List.of());
    }

    /** The same dimension with other values. */
    public Ingredient<T> taking(List<T> others) {
        return new Ingredient<>(name, plain, others.stream().distinct().toList(), costly);
    }

    public Ingredient<T> where(Predicate<T> wanted) {
        return taking(values.stream().filter(wanted).toList());
    }

    public Ingredient<T> withCostly(Predicate<T> isCostly) {
        return new Ingredient<>(
                name, plain, values, values.stream().filter(isCostly).toList());
    }

    Ingredient<T> cheap() {
        return costly.containsAll(values) ? this : where(value -> !costly.contains(value));
    }
}
