package dev.turnproof.tck.internal.explorer.ingredient;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Rows of values in which every pair, or every triple, of values of different ingredients meets at least once. */
final class CoveringArray {
    private static final int CANDIDATES = 12;

    /** @param value its place among the ingredient's values */
    record Choice(int ingredient, int value) {}

    private final int[] sizes;
    private final int strength;
    private final Set<List<Choice>> open = new LinkedHashSet<>();
    private final int total;

    /** @param sizes how many values each ingredient has */
    CoveringArray(int[] sizes, int strength) {
        this.sizes = sizes.clone();
        this.strength = Math.min(strength, sizes.length);
        addAll(new ArrayList<>(), 0);
        this.total = open.size();
    }

    private void addAll(List<Choice> start, int from) {
        if (start.size() == strength) {
            open.add(List.copyOf(start));
            return;
        }
        for (int ingredient = from; ingredient < sizes.length; ingredient++) {
            for (int value = 0; value < sizes[ingredient]; value++) {
                start.add(new Choice(ingredient, value));
                addAll(start, ingredient + 1);
                start.remove(start.size() - 1);
            }
        }
    }

    int total() {
        return total;
    }

    /** The combinations that no row has had yet. */
    Set<List<Choice>> open() {
        return Collections.unmodifiableSet(open);
    }

    /** A row that covers as many open combinations as a short search finds, and at least one. */
    int[] next(Random random) {
        List<List<Choice>> seeds = List.copyOf(open);
        int[] best = IntStream.range(0, CANDIDATES)
                .mapToObj(i -> around(seeds.get(random.nextInt(seeds.size())), seeds, random))
                .max(Comparator.comparingLong(row -> seeds.stream()
                        .filter(combination -> holds(row, combination))
                        .count()))
                .orElseThrow();
        open.removeIf(combination -> holds(best, combination));
        return best;
    }

    /** Takes on every open combination that fits beside those already taken. */
    private int[] around(List<Choice> seed, List<List<Choice>> others, Random random) {
        int[] row = new int[sizes.length];
        Arrays.fill(row, -1);
        var order = new ArrayList<>(others);
        Collections.shuffle(order, random);
        order.add(0, seed);
        for (List<Choice> combination : order) {
            if (combination.stream()
                    .allMatch(choice -> row[choice.ingredient()] < 0 || row[choice.ingredient()] == choice.value())) {
                combination.forEach(choice -> row[choice.ingredient()] = choice.value());
            }
        }
        Arrays.setAll(row, i -> row[i] < 0 ? random.nextInt(sizes[i]) : row[i]);
        return row;
    }

    private static boolean holds(int[] row, List<Choice> combination) {
        return combination.stream().allMatch(choice -> row[choice.ingredient()] == choice.value());
    }
}
