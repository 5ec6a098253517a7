package dev.turnproof.tck.internal.runtime.stage;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** The instances of a runtime, on one storage, for one rule. */
public interface Runtimes extends AutoCloseable {
    /** Longer than any lease that a runtime would sensibly take. */
    Duration AFTER_A_KILL = Duration.ofHours(1);

    /** The subject's own runtime if it has one, and otherwise the reference engine over its store. */
    static Runtimes of(Trial trial, Script script) {
        return OwnRuntimes.featuresOf(trial.subject().fixture())
                .<Runtimes>map(features -> new OwnRuntimes(trial, features, script))
                .orElseGet(() -> new Engines(trial, script));
    }

    /** Whether it is the reference engine over the subject's store, and so held to that engine's own choices. */
    default boolean isTheEngine() {
        return false;
    }

    /** What the runtime has asked the scripted model's server for that it does not serve. */
    default List<String> unknownRequests() {
        return List.of();
    }

    Set<Feature> features();

    boolean has(Capability capability);

    /** Opens the instance at first use. */
    AgentRuntime get(Via via);

    /** Closes every instance in good order. */
    void restart();

    /** Kills the process behind {@link Via#CHILD}, and lets time pass. */
    void kill();

    @Override
    void close();
}
