package dev.turnproof.tck.runtime.reference;

import dev.turnproof.engine.Engine;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.model.Model;
import dev.turnproof.tck.internal.runtime.reference.EngineRuntime;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.ToolRunner;

/** The reference engine as an {@link AgentRuntime}. It has every {@link Feature}. */
public final class ReferenceRuntime extends EngineRuntime {
    /** Closing this closes the engine. */
    public ReferenceRuntime(Engine engine) {
        super(engine);
    }

    /** An engine with the test tools, whose host leaves each approval to a later answer. */
    public static EngineBuilder builder(Model model, ToolRunner tools) {
        return EngineRuntime.builder(model, tools);
    }
}
