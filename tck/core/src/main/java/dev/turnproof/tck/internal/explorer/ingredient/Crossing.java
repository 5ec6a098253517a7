package dev.turnproof.tck.internal.explorer.ingredient;

import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Deals out mixes of ingredients from a seeded covering array: every pair, or at thorough effort every triple. It tells
 * the report what was covered, and what the budget cut off.
 */
public final class Crossing {

    private static final int ONE_COSTLY_IN = 12;

    private final Trial trial;
    private final List<Ingredient<?>> ingredients;
    private final Rounds rounds;
    private final boolean repeats;
    private final CoveringArray array;
    private final String noun;
    private boolean ended;

    private Crossing(Trial trial, List<Ingredient<?>> ingredients, Rounds rounds, boolean repeats, String noun) {
        this.trial = trial;
        this.ingredients = ingredients;
        this.rounds = rounds;
        this.repeats = repeats;
        this.noun = noun;
        int[] sizes = ingredients.stream()
                .mapToInt(ingredient -> ingredient.values().size())
                .toArray();
        this.array = new CoveringArray(sizes, trial.effort() == Effort.THOROUGH ? 3 : 2);
    }

    /** Ends as soon as all is covered. The noun is for the report, such as "case". */
    public static Crossing once(Trial trial, Rounds rounds, String noun, List<Ingredient<?>> ingredients) {
        return new Crossing(trial, ingredients, rounds, false, noun);
    }

    /** For what depends on timing: once all is covered it goes on, mostly with cheap values, until the budget ends. */
    public static Crossing repeated(Trial trial, Rounds rounds, String noun, List<Ingredient<?>> ingredients) {
        return new Crossing(trial, ingredients, rounds, true, noun);
    }

    public void forEach(Consumer<Mix> play) {
        for (Optional<Mix> mix = next(); mix.isPresent(); mix = next()) {
            play.accept(mix.get());
        }
    }

    public Optional<Mix> next() {
        ended = ended || (array.open().isEmpty() && !repeats) || !rounds.next();
        if (ended) {
            report();
            return Optional.empty();
        }
        Random random = trial.random();
        var values = new HashMap<String, Object>();
        if (array.open().isEmpty()) {
            boolean cheap = random.nextInt(ONE_COSTLY_IN) > 0;
            for (Ingredient<?> ingredient : ingredients) {
                List<?> from = (cheap ? ingredient.cheap() : ingredient).values();
                values.put(ingredient.name(), from.get(random.nextInt(from.size())));
            }
        } else {
            int[] row = array.next(random);
            IntStream.range(0, row.length)
                    .forEach(i -> values.put(
                            ingredients.get(i).name(),
                            ingredients.get(i).values().get(row[i])));
        }
        return Optional.of(new Mix(values));
    }

    /** The running case, from 0. */
    public int index() {
        return rounds.index();
    }

    private void report() {
        String combinations = trial.effort() == Effort.THOROUGH ? " triples of " : " pairs of ";
        String crossed = ingredients.stream()
                .map(ingredient -> ingredient.name() + " ("
                        + ingredient.values().stream().map(String::valueOf).collect(Collectors.joining(", ")) + ")")
                .collect(Collectors.joining(", "));
        String covered = Show.count(rounds.count(), noun) + " that cover "
                + (array.total() - array.open().size()) + " of " + array.total() + combinations + crossed;
        trial.tried(crossed, covered, array.open().stream().map(this::words).toList());
    }

    private String words(List<CoveringArray.Choice> combination) {
        return combination.stream()
                .map(choice -> ingredients.get(choice.ingredient()).name() + " "
                        + ingredients.get(choice.ingredient()).values().get(choice.value()))
                .collect(Collectors.joining(" with "));
    }
}
