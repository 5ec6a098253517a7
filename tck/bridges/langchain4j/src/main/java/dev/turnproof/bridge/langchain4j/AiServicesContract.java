package dev.turnproof.bridge.langchain4j;

import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.service.AiServices;
import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.FrameworkFixture;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.util.Set;

/** Checks an AI service with your memory, on the kit's scripted model and tools. Implement {@link #memory}. */
public interface AiServicesContract extends RuntimeContract, FrameworkFixture {
    /** Each memory must hold at least ten messages. */
    ChatMemoryProvider memory(Storage storage) throws Exception;

    /** Sets anything else that your service has, such as error handlers. */
    default void configure(AiServices<?> service) {}

    /** Whether turns go through a TokenStream instead of a blocking call. */
    default boolean streams() {
        return false;
    }

    @Override
    default AgentRuntime open(RuntimeSetup setup) throws Exception {
        return new AiServicesRuntime(this, setup);
    }

    @Override
    default Set<Feature> features() {
        return Set.of(Feature.TOOLS);
    }
}
