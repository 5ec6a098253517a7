package dev.turnproof.tck.internal.runtime.script.provider;

import static dev.turnproof.tck.internal.runtime.script.provider.Shapes.string;

import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.json.JsonString;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The items of a Responses request, with those that it only refers to, as messages. */
final class ResponsesInput {
    private final StoredResponses.@Nullable Response previous;
    private final List<JsonObject> added;
    private final List<Message> messages = new ArrayList<>();
    private @Nullable String signature;
    private boolean lastCallHasItemId;

    ResponsesInput(JsonObject body, StoredResponses stored) {
        previous = body.optional("previous_response_id", id -> stored.response(id.asString()))
                .orElse(null);
        added = body.get("input") instanceof JsonString prompt
                ? List.of(JsonObject.EMPTY.with("role", "user").with("content", prompt))
                : body.array("input").mapObjects(item -> resolve(item, stored));
        if (!string(body, "instructions").isEmpty()) {
            messages.add(Message.system(body.string("instructions")));
        }
        with(List.of()).allItems().forEach(this::read);
    }

    private static JsonObject resolve(JsonObject item, StoredResponses stored) {
        String type = string(item, "type");
        if (type.equals("item_reference") || (type.isEmpty() && !item.has("role"))) {
            return stored.item(item.string("id"))
                    .orElseThrow(() -> new JsonException("no item with the id " + item.string("id") + " is stored"));
        }
        return type.equals("reasoning") ? stored.item(string(item, "id")).orElse(item) : item;
    }

    private void read(JsonObject item) {
        switch (string(item, "type")) {
            case "message", "" -> add(Shapes.role(item.string("role")), Shapes.text(item, "content"));
            case "reasoning" -> signature = item.stringOrNull("encrypted_content");
            case "function_call" -> {
                if (signature != null
                        || messages.isEmpty()
                        || messages.get(messages.size() - 1).role() != Role.ASSISTANT) {
                    add(Role.ASSISTANT, "");
                }
                Message last = messages.remove(messages.size() - 1);
                var calls = new ArrayList<>(last.toolCalls());
                calls.add(new ToolCall(item.string("call_id"), item.string("name"), item.string("arguments")));
                messages.add(Message.assistant(last.text(), calls).withMetadata(last.metadata()));
                lastCallHasItemId = !string(item, "id").isEmpty();
            }
            case "function_call_output" ->
                messages.add(Shapes.result(item.string("call_id"), Shapes.text(item, "output")));
            default -> {
                // An item of one of the provider's own tools says nothing of the conversation.
            }
        }
    }

    private void add(Role role, String text) {
        JsonObject metadata = Reasoning.metadata(role == Role.ASSISTANT ? signature : null);
        messages.add(new Message(role, text, List.of(), null, null, metadata));
        signature = null;
    }

    List<Message> messages() {
        return messages;
    }

    /** The provider insists on a reasoning item only beside a call that it can tell for its own. */
    boolean lastCallHasItemId() {
        return lastCallHasItemId;
    }

    StoredResponses.Response with(List<JsonObject> output) {
        return new StoredResponses.Response(
                previous, Stream.concat(added.stream(), output.stream()).toList());
    }
}
