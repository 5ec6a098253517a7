package dev.turnproof.tck.internal.explorer.ingredient;

import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.sessions.JqwikSession;

/** Tries a check on values that jqwik generates from the rule's seed. The explorer shrinks the calls of one that fails. */
public final class Property {
    private static final int SIZE = 100;

    private Property() {}

    /** @param check must start from nothing each time */
    public static <T> void check(Trial trial, int tries, Supplier<Arbitrary<T>> values, Consumer<T> check) {
        generate(trial.random(), tries, values).forEach(check);
        trial.tried(Show.count(tries, "generated case"));
    }

    /** jqwik keeps the caches of all its sessions in one place, without a lock. */
    public static synchronized <T> List<T> generate(Random random, int count, Supplier<Arbitrary<T>> values) {
        JqwikSession.start();
        try {
            RandomGenerator<T> generator = values.get().generator(SIZE, false);
            return Stream.generate(() -> generator.next(random).value())
                    .limit(count)
                    .toList();
        } finally {
            JqwikSession.finish();
        }
    }
}
