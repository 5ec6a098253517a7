package dev.turnproof.tck.internal.harness.check;

import dev.turnproof.api.json.JsonObject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * What the rules themselves depend on.
 *
 * @param timeout how long one ordinary call may take before it counts as a hang; large calls get more
 * @param scenarios a file or folder of the user's own scenarios
 * @param savedCase a finding's case, which the rule plays in place of its body
 * @param backend commands that go before the fixture's own hooks for its backend
 */
public record Settings(
        Effort effort,
        long seed,
        Duration timeout,
        Optional<Path> scenarios,
        Optional<JsonObject> savedCase,
        Optional<BackendCommands> backend) {
    public static final Settings DEFAULT = new Settings(Effort.STANDARD, 42, Duration.ofSeconds(15));

    public Settings(Effort effort, long seed, Duration timeout) {
        this(effort, seed, timeout, Optional.empty(), Optional.empty(), Optional.empty());
    }

    public Settings withEffort(Effort effort) {
        return new Settings(effort, seed, timeout, scenarios, savedCase, backend);
    }

    public Settings withSeed(long seed) {
        return new Settings(effort, seed, timeout, scenarios, savedCase, backend);
    }

    public Settings withTimeout(Duration timeout) {
        return new Settings(effort, seed, timeout, scenarios, savedCase, backend);
    }

    public Settings withScenarios(Path scenarios) {
        return new Settings(effort, seed, timeout, Optional.of(scenarios), savedCase, backend);
    }

    public Settings withSavedCase(JsonObject savedCase) {
        return new Settings(effort, seed, timeout, scenarios, Optional.of(savedCase), backend);
    }
}
