package dev.turnproof.server.internal.turn;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Interaction;
import org.jspecify.annotations.Nullable;

/** An answer as JSON, in the shapes that clients of both protocols send. */
public final class Answers {

    private Answers() {}

    /** @throws RejectedException if it is none of them */
    public static Answer read(@Nullable Json payload) {
        Json value = payload;
        if (payload instanceof JsonObject object) {
            if (object.has("editedArgs")) {
                throw new RejectedException("a call is approved as it is, or denied; its arguments cannot be edited");
            }
            if (object.get("approved") instanceof JsonString) {
                throw new RejectedException("approved is true or false, without quotes");
            }
            value = object.has("approved")
                    ? object.get("approved")
                    : object.has("answer") ? object.get("answer") : object.get("text");
        }
        if (value instanceof JsonString text) {
            return Answer.of(text.value());
        }
        if (value == JsonLiteral.TRUE || value == JsonLiteral.FALSE) {
            return value == JsonLiteral.TRUE ? Answer.APPROVE : Answer.DENY;
        }
        throw new RejectedException(
                "an answer is {\"approved\": true or false} for an approval, or {\"answer\": \"text\"} for a question");
    }

    /** The JSON Schema of the answer that it waits for. */
    public static JsonObject schema(Interaction interaction) {
        boolean approval = interaction.kind() == Interaction.Kind.APPROVAL;
        String name = approval ? "approved" : "answer";
        JsonObject field = JsonObject.EMPTY
                .with("type", approval ? "boolean" : "string")
                .with(
                        "examples",
                        interaction.options().isEmpty() ? null : JsonArray.of(interaction.options(), Json::of));
        return JsonObject.EMPTY
                .with("type", "object")
                .with("properties", JsonObject.EMPTY.with(name, field))
                .with("required", JsonArray.of(Json.of(name)));
    }
}
