package dev.turnproof.tck.internal.explorer.generate;

import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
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
        JqwikSession.start();
        try {
            RandomGenerator<T> generator = alone(() -> values.get().generator(SIZE, false));
            for (int i = 0; i < tries; i++) {
                Shrinkable<T> candidate = alone(() -> generator.next(trial.random()));
                AssertionError failure = failureOf(check, candidate);
                if (failure != null) {
                    throw shrink(trial, check, candidate, failure);
                }
            }
        } finally {
            synchronized (Property.class) {
                JqwikSession.finish();
            }
        }
        trial.tried(Show.count(tries, "generated case"));
    }

    /** jqwik keeps the caches of all its sessions in one place, without a lock. The subject is never called in here. */
    private static synchronized <T> T alone(Supplier<T> jqwik) {
        return jqwik.get();
    }

    private static <T> AssertionError shrink(
            Trial trial, Consumer<T> check, Shrinkable<T> first, AssertionError failure) {
        var budget = new Rounds(0, 2_000, Duration.ofMillis(trial.effort().pick(200, 500, 5_000)));
        Shrinkable<T> smallest = first;
        AssertionError smallestFailure = failure;
        Iterator<Shrinkable<T>> smaller = alone(() -> first.shrink().iterator());
        while (budget.next() && alone(smaller::hasNext)) {
            Shrinkable<T> candidate = alone(smaller::next);
            AssertionError again = isSmaller(candidate, smallest) ? failureOf(check, candidate) : null;
            if (again != null) {
                smallest = candidate;
                smallestFailure = again;
                smaller = alone(() -> candidate.shrink().iterator());
            }
        }
        return smallestFailure;
    }

    private static <T> boolean isSmaller(Shrinkable<T> one, Shrinkable<T> other) {
        return alone(() -> one.compareTo(other) < 0);
    }

    private static <T> @Nullable AssertionError failureOf(Consumer<T> check, Shrinkable<T> candidate) {
        try {
            check.accept(alone(candidate::value));
            return null;
        } catch (AssertionError e) {
            return e;
        }
    }
}
