package dev.turnproof.tck.runtime;

import dev.turnproof.engine.model.Cancellation;

/** Runs the {@link TestTool}s. A runtime's tools do nothing but call it, so that the kit sees every execution. */
@FunctionalInterface
public interface ToolRunner {
    /**
     * Blocks until the tool is done and returns its result. It throws when the script makes the tool fail.
     *
     * @param arguments the JSON text that the model sent
     */
    String run(String tool, String arguments, Cancellation cancellation);

    /** For a runtime that stops a tool by interrupting it, or not at all. */
    default String run(String tool, String arguments) {
        return run(tool, arguments, new Cancellation());
    }
}
