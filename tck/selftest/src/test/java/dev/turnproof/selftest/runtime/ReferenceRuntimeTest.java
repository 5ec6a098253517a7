package dev.turnproof.selftest.runtime;

import dev.turnproof.engine.model.openai.OpenAiModel;
import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.junit.GateDefaults;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.reference.ReferenceRuntime;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;

/** The engine as a runtime of its own, so that a kill ends its whole process, with the model reached over HTTP. */
@GateDefaults("effort=quick")
class ReferenceRuntimeTest implements RuntimeContract {
    @Override
    public Set<Feature> features() {
        return EnumSet.allOf(Feature.class);
    }

    @Override
    public AgentRuntime open(RuntimeSetup setup) {
        return new ReferenceRuntime(ReferenceRuntime.builder(
                        OpenAiModel.at(setup.modelUrl()).maxRetries(0).build(), setup.tools())
                .stateRoot(setup.storage().directory())
                .clock(setup.clock())
                .leaseDuration(Duration.ofMinutes(10))
                .pollInterval(Duration.ofMillis(20))
                .build());
    }
}
