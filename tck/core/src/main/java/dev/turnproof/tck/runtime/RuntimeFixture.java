package dev.turnproof.tck.runtime;

import dev.turnproof.tck.fixture.Fixture;
import java.util.Set;

/** Plugs in an agent runtime. Its {@link #claims()} say whether it is durable, shared and so on. */
public interface RuntimeFixture extends Fixture {
    /** Opens the runtime on the kit's storage, model and tools. The kit calls it for each instance, and closes each. */
    AgentRuntime open(RuntimeSetup setup) throws Exception;

    default Set<Feature> features() {
        return Set.of();
    }
}
