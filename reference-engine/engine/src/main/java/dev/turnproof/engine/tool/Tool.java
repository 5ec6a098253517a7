package dev.turnproof.engine.tool;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.model.ToolSpec;

/** Something that the model may call. Each call runs at most once, whatever crashes. */
public record Tool(ToolSpec spec, boolean needsApproval, Body body) {
    /** The work of a tool. Its thread is interrupted when the run is cancelled. */
    @FunctionalInterface
    public interface Body {
        /**
         * Returns the text that the model gets. If it throws, the model is told that the tool failed and the turn goes on.
         *
         * @param arguments the text that arrived, which may not be valid JSON
         */
        String run(String arguments, ToolContext context) throws Exception;
    }

    /** @param parameters the JSON Schema of its arguments */
    public static Tool of(String name, String description, JsonObject parameters, Body body) {
        return new Tool(new ToolSpec(name, description, parameters), false, body);
    }

    /** This tool, run only when the host approves the call. */
    public Tool requiringApproval() {
        return new Tool(spec, true, body);
    }

    /** This tool, left out for a model that takes no tools. With any other tool, such a model fails the turn. */
    public Tool optional() {
        return new Tool(new ToolSpec(spec.name(), spec.description(), spec.parameters(), true), needsApproval, body);
    }

    public String name() {
        return spec.name();
    }
}
