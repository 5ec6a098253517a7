package dev.turnproof.api.run;

import dev.turnproof.api.json.JsonObject;

/**
 * Why a turn was denied, failed or was cut short.
 *
 * @param message for people; it never holds a provider's error text
 */
public record Failure(FailureCode code, String message) {
    public static Failure fromJson(JsonObject json) {
        return new Failure(
                json.required("code", code -> Spelling.read(code, FailureCode.UNKNOWN)), json.string("message"));
    }

    public JsonObject toJson() {
        return JsonObject.EMPTY.with("code", code.toString()).with("message", message);
    }
}
