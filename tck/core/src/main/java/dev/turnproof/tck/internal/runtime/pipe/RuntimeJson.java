package dev.turnproof.tck.internal.runtime.pipe;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The values of the runtime port. A spelling that the kit does not know is an error, so that a typo shows. */
final class RuntimeJson {
    private RuntimeJson() {}

    static JsonObject write(SavedSession session) {
        return JsonObject.EMPTY
                .with("history", JsonArray.of(session.history(), Message::toJson))
                .with("outcomes", JsonArray.of(session.outcomes(), outcome -> Json.of(outcome.toString())));
    }

    static SavedSession session(JsonObject json) {
        return new SavedSession(
                json.required("history", history -> history.asArray().mapObjects(RuntimeJson::message)),
                json.optional("outcomes", RuntimeJson::outcomes).orElse(List.of()));
    }

    /** Many runtimes keep a call's arguments parsed. */
    private static Message message(JsonObject json) {
        Optional<JsonArray> calls = json.optional("toolCalls", Json::asArray)
                .map(all -> JsonArray.of(all.mapObjects(call -> call.get("arguments") instanceof JsonObject parsed
                        ? call.with("arguments", parsed.toString())
                        : call)));
        return Message.fromJson(
                calls.map(asText -> json.with("toolCalls", asText)).orElse(json));
    }

    private static List<Outcome> outcomes(Json array) {
        return array.asArray().items().stream()
                .map(item -> oneOf(Outcome.values(), item))
                .toList();
    }

    static JsonObject write(TurnEnd end) {
        return JsonObject.EMPTY
                .with("outcome", end.outcome().toString())
                .with("text", end.text())
                .with("turnId", end.turnId())
                .with("questionId", end.questionId());
    }

    static TurnEnd turnEnd(JsonObject json) {
        return new TurnEnd(
                json.required("outcome", value -> oneOf(Outcome.values(), value)),
                text(json),
                json.stringOrNull("turnId"),
                json.stringOrNull("questionId"));
    }

    static JsonObject write(Activity event) {
        return JsonObject.EMPTY
                .with("cursor", event.cursor())
                .with("turnId", event.turnId())
                .with("kind", event.kind().toString())
                .with("text", event.text());
    }

    static Activity activity(JsonObject json) {
        return new Activity(
                json.string("cursor"),
                json.string("turnId"),
                json.required("kind", value -> oneOf(Activity.Kind.values(), value)),
                text(json));
    }

    private static String text(JsonObject json) {
        return json.optional("text", Json::asString).orElse("");
    }

    private static <E> E oneOf(E[] constants, Json value) {
        return Arrays.stream(constants)
                .filter(constant -> constant.toString().equals(value.asString()))
                .findFirst()
                .orElseThrow(() -> new JsonException(Show.json(value) + " is none of " + Arrays.toString(constants)));
    }
}
