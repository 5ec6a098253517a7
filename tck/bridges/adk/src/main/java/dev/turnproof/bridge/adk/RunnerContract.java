package dev.turnproof.bridge.adk;

import com.google.adk.agents.LlmAgent;
import com.google.adk.sessions.BaseSessionService;
import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.FrameworkFixture;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.util.Set;

/** Checks a {@code Runner} with your session service, on the kit's scripted model and tools. Implement {@link #sessions}. */
public interface RunnerContract extends RuntimeContract, FrameworkFixture {
    BaseSessionService sessions(Storage storage) throws Exception;

    /** Sets anything else that your agent has, such as callbacks. */
    default void configure(LlmAgent.Builder agent) {}

    /** Whether the model's replies are streamed. */
    default boolean streams() {
        return false;
    }

    @Override
    default AgentRuntime open(RuntimeSetup setup) throws Exception {
        return new RunnerRuntime(this, setup);
    }

    @Override
    default Set<Feature> features() {
        return Set.of(Feature.SCOPES, Feature.TOOLS, Feature.APPROVALS, Feature.CANCEL);
    }
}
