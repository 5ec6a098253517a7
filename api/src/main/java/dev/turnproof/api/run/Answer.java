package dev.turnproof.api.run;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** A person's reply to an {@link Interaction}: text for a question, or yes or no for an approval. */
public record Answer(@Nullable String text, @Nullable Boolean approved) {
    public static final Answer APPROVE = new Answer(null, true);
    public static final Answer DENY = new Answer(null, false);

    public Answer {
        if ((text == null) == (approved == null)) {
            throw new JsonException("an answer has either \"text\" or \"approved\"");
        }
    }

    public static Answer of(String text) {
        return new Answer(text, null);
    }

    public static Answer fromJson(JsonObject json) {
        return new Answer(
                json.stringOrNull("text"),
                json.optional("approved", Json::asBoolean).orElse(null));
    }

    /** The kind of interaction that this can answer. */
    public Interaction.Kind kind() {
        return text == null ? Interaction.Kind.APPROVAL : Interaction.Kind.QUESTION;
    }

    public JsonObject toJson() {
        return approved == null ? JsonObject.EMPTY.with("text", text) : JsonObject.EMPTY.with("approved", approved);
    }
}
