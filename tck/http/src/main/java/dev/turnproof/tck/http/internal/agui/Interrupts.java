package dev.turnproof.tck.http.internal.agui;

import static dev.turnproof.tck.http.internal.agent.AgentJson.object;
import static dev.turnproof.tck.http.internal.agent.AgentJson.string;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;

/** Spells an answer as the interrupt's {@code responseSchema} asks. */
final class Interrupts {
    private Interrupts() {}

    static JsonObject resolve(JsonObject interrupt, Answer answer) {
        return JsonObject.EMPTY
                .with("interruptId", interrupt.string("id"))
                .with("status", "resolved")
                .with("payload", payload(interrupt, answer));
    }

    private static Json payload(JsonObject interrupt, Answer answer) {
        String text = answer.text();
        Json value = text == null ? Json.of(answer.equals(Answer.APPROVE)) : Json.of(text);
        String type = text == null ? "boolean" : "string";
        String usual = text == null ? "approved" : "answer";
        JsonObject schema = object(interrupt, "responseSchema");
        boolean isBare = schema.fields().isEmpty()
                ? text != null || string(interrupt, "reason").equals("confirmation")
                : string(schema, "type").equals(type);
        if (isBare) {
            return value;
        }
        JsonObject properties = object(schema, "properties");
        String field = properties.fields().keySet().stream()
                .filter(name -> !properties.has(usual)
                        && string(object(properties, name), "type").equals(type))
                .findFirst()
                .orElse(usual);
        return JsonObject.EMPTY.with(field, value);
    }
}
