package dev.turnproof.tck.check;

import java.time.Duration;

/**
 * What the rules themselves depend on.
 *
 * @param timeout how long one ordinary call may take before it counts as a hang; large calls get more
 */
public record Settings(Effort effort, long seed, Duration timeout) {
    public static final Settings DEFAULT = new Settings(Effort.STANDARD, 42, Duration.ofSeconds(15));

    public Settings withEffort(Effort effort) {
        return new Settings(effort, seed, timeout);
    }

    public Settings withSeed(long seed) {
        return new Settings(effort, seed, timeout);
    }

    public Settings withTimeout(Duration timeout) {
        return new Settings(effort, seed, timeout);
    }
}
