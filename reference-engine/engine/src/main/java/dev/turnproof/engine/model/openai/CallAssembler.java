package dev.turnproof.engine.model.openai;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.api.message.ToolCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Joins the fragments of a reply's tool calls. */
final class CallAssembler {
    private final List<Partial> calls = new ArrayList<>();
    private final Map<Long, Partial> byIndex = new HashMap<>();
    private long lastIndex;

    void accept(JsonObject fragment) {
        lastIndex = fragment.optional("index", Json::asLong).orElse(lastIndex);
        String id = fragment.optional("id", Json::asString).orElse("");
        Partial call = byIndex.get(lastIndex);
        // Some servers give every call the index 0, and tell them apart by id alone.
        if (call == null || (!id.isEmpty() && !call.id.isEmpty() && !id.equals(call.id))) {
            call = new Partial();
            calls.add(call);
            byIndex.put(lastIndex, call);
        }
        call.add(id, fragment);
    }

    List<ToolCall> calls() {
        return IntStream.range(0, calls.size())
                .mapToObj(position -> calls.get(position).toCall(position))
                .toList();
    }

    List<JsonObject> opaqueFields() {
        return calls.stream().map(call -> call.opaque).toList();
    }

    private static final class Partial {
        private final StringBuilder arguments = new StringBuilder();
        private String id = "";
        private String name = "";
        private JsonObject opaque = JsonObject.EMPTY;

        void add(String newId, JsonObject fragment) {
            id = newId.isEmpty() ? id : newId;
            JsonObject function = fragment.optional("function", Json::asObject).orElse(JsonObject.EMPTY);
            name = function.optional("name", Json::asString)
                    .filter(text -> !text.isEmpty())
                    .orElse(name);
            function.optional("arguments", value -> value instanceof JsonString text ? text.value() : value.toString())
                    .ifPresent(arguments::append);
            fragment.optional("extra_content", value -> value)
                    .ifPresent(value -> opaque = opaque.with("extra_content", value));
        }

        ToolCall toCall(int position) {
            return new ToolCall(id.isEmpty() ? "call_" + position : id, name, arguments.toString());
        }
    }
}
