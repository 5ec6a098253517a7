package dev.turnproof.benchmarks.timing;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call to time. */
@FunctionalInterface
public interface Operation {
    /** Returns what the call gave, so that the compiler cannot drop it. */
    Object run() throws Exception;

    /** Comes before each call, and is not timed. */
    default void prepare() throws Exception {}

    /** A call that uses something up, such as a session to delete. */
    static <T> Operation on(Callable<T> input, Use<T> call) {
        return new Operation() {
            private @Nullable T prepared;

            @Override
            public void prepare() throws Exception {
                prepared = input.call();
            }

            @Override
            public Object run() throws Exception {
                return call.apply(requireNonNull(prepared));
            }
        };
    }

    /** The same for a call that returns nothing. */
    static <T> Operation consuming(Callable<T> input, Consumer<T> call) {
        return on(input, prepared -> {
            call.accept(prepared);
            return prepared;
        });
    }

    /** A function that may throw. */
    interface Use<T> {
        Object apply(T input) throws Exception;
    }
}
