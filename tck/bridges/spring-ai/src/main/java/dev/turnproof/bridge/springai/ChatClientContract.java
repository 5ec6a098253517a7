package dev.turnproof.bridge.springai;

import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.FrameworkFixture;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.util.Set;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.memory.ChatMemory;

/** Checks a {@code ChatClient} with your memory, on the kit's scripted model and tools. Implement {@link #memory}. */
public interface ChatClientContract extends RuntimeContract, FrameworkFixture {
    /** It must hold at least ten messages of a conversation. */
    ChatMemory memory(Storage storage) throws Exception;

    /** Sets anything else that your client has, such as advisors. */
    default void configure(ChatClient.Builder client) {}

    /** Whether turns go through {@code stream()} instead of {@code call()}. Only a stream can be cancelled. */
    default boolean streams() {
        return false;
    }

    @Override
    default AgentRuntime open(RuntimeSetup setup) throws Exception {
        return new ChatClientRuntime(this, setup);
    }

    @Override
    default Set<Feature> features() {
        return streams() ? Set.of(Feature.TOOLS, Feature.CANCEL) : Set.of(Feature.TOOLS);
    }
}
