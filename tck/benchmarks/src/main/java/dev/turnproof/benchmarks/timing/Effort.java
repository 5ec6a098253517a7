package dev.turnproof.benchmarks.timing;

import java.time.Duration;

/**
 * How long each side of a comparison runs.
 *
 * @param slice how long one side runs before the next has its turn
 */
public record Effort(int warmUpRounds, int rounds, Duration slice) {
    public static final Effort FULL = new Effort(3, 8, Duration.ofMillis(200));
    public static final Effort QUICK = new Effort(3, 4, Duration.ofMillis(150));

    /** For the sweep, which has hundreds of operations. */
    public static final Effort BRIEF = new Effort(1, 3, Duration.ofMillis(40));
}
