package dev.turnproof.engine.model.openai;

import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import java.util.List;

/**
 * The fields that a provider wants back beside a message's tool calls, such as its reasoning or a signature. They are
 * kept in the message's metadata, and go only to the model that made them.
 */
record ProviderData(JsonObject ofMessage, List<JsonObject> ofCalls) {
    private static final String KEY = "openai";

    static ProviderData of(Message message, String model) {
        if (message.metadata().get(KEY) instanceof JsonObject data && model.equals(data.stringOrNull("model"))) {
            return new ProviderData(data.object("message"), data.array("calls").mapObjects(call -> call));
        }
        return new ProviderData(JsonObject.EMPTY, List.of());
    }

    JsonObject ofCall(int index) {
        return index < ofCalls.size() ? ofCalls.get(index) : JsonObject.EMPTY;
    }

    JsonObject toMetadata(String model) {
        if (ofCalls.isEmpty()
                || (ofMessage.equals(JsonObject.EMPTY) && ofCalls.stream().allMatch(JsonObject.EMPTY::equals))) {
            return JsonObject.EMPTY;
        }
        return JsonObject.EMPTY.with(
                KEY,
                JsonObject.EMPTY.with("model", model).with("message", ofMessage).with("calls", JsonArray.of(ofCalls)));
    }
}
