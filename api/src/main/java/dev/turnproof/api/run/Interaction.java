package dev.turnproof.api.run;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import java.util.List;

/**
 * What a parked run asks of a person.
 *
 * @param callId the tool call that waits for the answer
 * @param options suggested answers to a question; any text is accepted
 */
public record Interaction(String id, Kind kind, String callId, String prompt, List<String> options) {
    /** A question takes text, and an approval takes yes or no. */
    public enum Kind {
        QUESTION,
        APPROVAL;

        @Override
        public String toString() {
            return Spelling.of(this);
        }
    }

    public Interaction {
        options = List.copyOf(options);
    }

    public static Interaction fromJson(JsonObject json) {
        return new Interaction(
                json.string("interactionId"),
                json.required("kind", kind -> Spelling.read(kind, Kind.QUESTION)),
                json.string("callId"),
                json.string("prompt"),
                json.optional("options", all -> all.asArray().strings()).orElse(List.of()));
    }

    public JsonObject toJson() {
        return JsonObject.EMPTY
                .with("interactionId", id)
                .with("kind", kind.toString())
                .with("callId", callId)
                .with("prompt", prompt)
                .with("options", JsonArray.of(options, Json::of));
    }
}
