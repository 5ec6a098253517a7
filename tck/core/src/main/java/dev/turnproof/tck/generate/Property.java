package dev.turnproof.tck.generate;

import dev.turnproof.tck.check.Rounds;
import dev.turnproof.tck.check.Trial;
import dev.turnproof.tck.evidence.Show;
import java.time.Duration;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.Supplier;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.sessions.JqwikSession;
import org.jspecify.annotations.Nullable;

/** Tries a check on values that jqwik generates from the rule's seed, and shrinks the first that fails. */
public final class Property {
    private static final int SIZE = 100;

    private Property() {}

    /** @param check must start from nothing each time, and fail with an {@link AssertionError} */
    public static <T> void check(Trial trial, int tries, Supplier<Arbitrary<T>> values, Consumer<T> check) {
        JqwikSession.run(() -> {
            RandomGenerator<T> generator = values.get().generator(SIZE, false);
            for (int i = 0; i < tries; i++) {
                Shrinkable<T> candidate = generator.next(trial.random());
                AssertionError failure = failureOf(check, candidate);
                if (failure != null) {
                    throw shrink(trial, check, candidate, failure);
                }
            }
        });
        trial.tried(Show.count(tries, "generated case"));
    }

    private static <T> AssertionError shrink(
            Trial trial, Consumer<T> check, Shrinkable<T> first, AssertionError failure) {
        var budget = new Rounds(0, 2_000, Duration.ofMillis(trial.effort().pick(200, 500, 5_000)));
        Shrinkable<T> smallest = first;
        AssertionError smallestFailure = failure;
        Iterator<Shrinkable<T>> smaller = first.shrink().iterator();
        while (budget.next() && smaller.hasNext()) {
            Shrinkable<T> candidate = smaller.next();
            AssertionError again = candidate.compareTo(smallest) < 0 ? failureOf(check, candidate) : null;
            if (again != null) {
                smallest = candidate;
                smallestFailure = again;
                smaller = candidate.shrink().iterator();
            }
        }
        return smallestFailure;
    }

    private static <T> @Nullable AssertionError failureOf(Consumer<T> check, Shrinkable<T> candidate) {
        try {
            check.accept(candidate.value());
            return null;
        } catch (AssertionError e) {
            return e;
        }
    }
}
