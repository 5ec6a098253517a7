package dev.turnproof.engine.model;

import dev.turnproof.api.json.JsonObject;

/**
 * A tool as the model is told of it.
 *
 * @param parameters the JSON Schema of its arguments
 */
public record ToolSpec(String name, String description, JsonObject parameters) {}
