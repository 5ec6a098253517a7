package dev.turnproof.engine.internal.log;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Payload;

/**
 * An event that has no number yet.
 *
 * @param hidden what the fold needs and no subscriber may see
 */
public record Fact(Payload payload, JsonObject hidden) {
    public static Fact of(Payload payload) {
        return new Fact(payload, JsonObject.EMPTY);
    }
}
