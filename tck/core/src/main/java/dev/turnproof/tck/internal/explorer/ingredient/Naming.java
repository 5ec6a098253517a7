package dev.turnproof.tck.internal.explorer.ingredient;

import dev.turnproof.tck.fixture.DeclaredLimits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The kind of scopes and ids in a plan. */
public enum Naming {
    ORDINARY("ordinary"),
    NEAR("near-identical"),
    LONGEST("longest");

    public static final Ingredient<Naming> INGREDIENT = Ingredient.of("ids", List.of(values()));

    private final String words;

    Naming(String words) {
        this.words = words;
    }

    /** Those that the declared limits leave room for. */
    public static Ingredient<Naming> within(DeclaredLimits limits) {
        return INGREDIENT.where(naming -> naming == ORDINARY || !limits.uuidIds());
    }

    /** That many different names which hold the base. Where the kind has too few within the limits, the rest are ordinary. */
    public List<String> around(String base, int count, DeclaredLimits limits, Random random) {
        var names = new ArrayList<>(
                switch (this) {
                    case ORDINARY -> List.of(limits.id(base));
                    case NEAR ->
                        List.of(NearIds.values())
                                .get(random.nextInt(NearIds.values().length))
                                .around(base);
                    case LONGEST -> NearIds.longest(base, limits.idBytes());
                });
        names.removeIf(name -> !limits.admitsId(name));
        Collections.shuffle(names, random);
        IntStream.rangeClosed(2, count + 1).forEach(i -> names.add(limits.id(base + "n" + i)));
        return List.copyOf(names.subList(0, count));
    }

    @Override
    public String toString() {
        return words;
    }
}
