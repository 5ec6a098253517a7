package dev.turnproof.engine.model;

import dev.turnproof.api.json.JsonObject;

/**
 * A tool as the model is told of it.
 *
 * @param parameters the JSON Schema of its arguments
 * @param optional whether a model that takes no tools may answer without it
 */
public record ToolSpec(String name, String description, JsonObject parameters, boolean optional) {

    /** A tool that the model must be offered. */
    public ToolSpec(String name, String description, JsonObject parameters) {
        this(name, description, parameters, false);
    }
}
