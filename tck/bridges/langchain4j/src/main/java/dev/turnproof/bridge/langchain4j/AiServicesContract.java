package dev.turnproof.bridge.langchain4j;

import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.service.AiServices;
import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.RuleInfo;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.util.Set;

/** Checks an AI service with your memory, on the kit's scripted model and tools. Implement {@link #memory}. */
public interface AiServicesContract extends RuntimeContract {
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

    /**
     * LangChain4j does not promise to keep simultaneous turns of one memory apart, to notice a reply that broke off, or
     * to mend a turn that a kill cut short. Every generated conversation may hold one of those.
     */
    @Override
    default Level levelOf(RuleInfo rule) {
        return Set.of(
                                        "REV-101",
                                        "REV-102",
                                        "REV-104",
                                        "REV-108",
                                        "REV-190",
                                        "TERM-103",
                                        "TERM-106",
                                        "TERM-190",
                                        "DUR-106")
                                .contains(rule.id())
                        || rule.id().matches(".*-18\\d")
                ? Level.SHOULD
                : rule.level();
    }
}
