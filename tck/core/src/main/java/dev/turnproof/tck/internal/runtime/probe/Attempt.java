package dev.turnproof.tck.internal.runtime.probe;

import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call that a runtime may refuse, which it may do with any exception.
 *
 * @param value absent if it threw
 */
public record Attempt<T>(@Nullable T value, String error) {
    static <T> Attempt<T> of(Supplier<T> call) {
        try {
            return new Attempt<>(call.get(), "");
        } catch (UnsupportedOperationException e) {
            throw new Violation("The subject claims a feature that it lacks: " + Show.error(e));
        } catch (Undecided e) {
            throw e;
        } catch (RuntimeException e) {
            return new Attempt<>(null, Show.error(e));
        }
    }

    public Optional<T> accepted() {
        return Optional.ofNullable(value);
    }

    T require(String call) {
        return accepted().orElseThrow(() -> new Violation("A valid " + call + " failed: " + error));
    }
}
