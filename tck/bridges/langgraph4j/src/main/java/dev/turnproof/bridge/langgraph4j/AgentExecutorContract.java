package dev.turnproof.bridge.langgraph4j;

import dev.langchain4j.data.message.UserMessage;
import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.FrameworkFixture;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.util.Map;
import java.util.Set;
import org.bsc.langgraph4j.agentexecutor.AgentExecutorEx;
import org.bsc.langgraph4j.checkpoint.BaseCheckpointSaver;
import org.bsc.langgraph4j.serializer.StateSerializer;

/** Checks LangGraph4j's {@code AgentExecutorEx} with your saver, on the kit's scripted model and tools. Implement {@link #saver}. */
public interface AgentExecutorContract extends RuntimeContract, FrameworkFixture {
    /** @param serializer the one that the graph uses */
    BaseCheckpointSaver saver(Storage storage, StateSerializer<AgentExecutorEx.State> serializer) throws Exception;

    /** Sets anything else that your agent has, such as a policy for its context. */
    default void configure(AgentExecutorEx.Builder agent) {}

    /** What your application gives the graph for a new turn. */
    default Map<String, Object> input(String prompt) {
        return Map.of("messages", UserMessage.from(prompt));
    }

    /** Whether the agent has a streaming model. */
    default boolean streams() {
        return false;
    }

    @Override
    default AgentRuntime open(RuntimeSetup setup) throws Exception {
        return new AgentExecutorRuntime(this, setup);
    }

    @Override
    default Set<Feature> features() {
        return Set.of(Feature.TOOLS, Feature.APPROVALS, Feature.CANCEL);
    }
}
