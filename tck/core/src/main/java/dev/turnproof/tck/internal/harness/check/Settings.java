package dev.turnproof.tck.internal.harness.check;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * What the rules themselves depend on.
 *
 * @param timeout how long one ordinary call may take before it counts as a hang; large calls get more
 * @param scenarios a file or folder of the user's own scenarios
 */
public record Settings(Effort effort, long seed, Duration timeout, Optional<Path> scenarios) {
    public static final Settings DEFAULT = new Settings(Effort.STANDARD, 42, Duration.ofSeconds(15));

    public Settings(Effort effort, long seed, Duration timeout) {
        this(effort, seed, timeout, Optional.empty());
    }

    public Settings withEffort(Effort effort) {
        return new Settings(effort, seed, timeout, scenarios);
    }

    public Settings withSeed(long seed) {
        return new Settings(effort, seed, timeout, scenarios);
    }

    public Settings withTimeout(Duration timeout) {
        return new Settings(effort, seed, timeout, scenarios);
    }

    public Settings withScenarios(Path scenarios) {
        return new Settings(effort, seed, timeout, Optional.of(scenarios));
    }
}
