package dev.turnproof.api.conversation;

import dev.turnproof.api.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** A session's choice of model. What is {@code null} is left to the engine's default. */
public record ModelSettings(
        @Nullable String model, @Nullable String reasoningEffort) {
    public static final ModelSettings DEFAULT = new ModelSettings(null, null);

    public static ModelSettings fromJson(JsonObject json) {
        return new ModelSettings(json.stringOrNull("model"), json.stringOrNull("reasoningEffort"));
    }

    /** These settings, with what they leave open taken from the defaults. */
    public ModelSettings or(ModelSettings defaults) {
        return new ModelSettings(
                model == null ? defaults.model : model,
                reasoningEffort == null ? defaults.reasoningEffort : reasoningEffort);
    }

    public JsonObject toJson() {
        return JsonObject.EMPTY.with("model", model).with("reasoningEffort", reasoningEffort);
    }
}
