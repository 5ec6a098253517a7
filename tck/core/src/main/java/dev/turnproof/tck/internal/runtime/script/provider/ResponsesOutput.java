package dev.turnproof.tck.internal.runtime.script.provider;

import static dev.turnproof.tck.internal.runtime.script.provider.Shapes.typed;

import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The output items of one response, and the numbered events that open, fill and close each. */
final class ResponsesOutput {
    private final StoredResponses stored;
    private final List<JsonObject> items = new ArrayList<>();
    /** Also read by the later requests that refer to its item. */
    @SuppressWarnings("JdkObsolete")
    private final StringBuffer text = new StringBuffer();

    private @Nullable JsonObject open;
    private int sequence;

    ResponsesOutput(StoredResponses stored) {
        this.stored = stored;
    }

    List<JsonObject> items() {
        return items;
    }

    String event(JsonObject event) {
        return Shapes.event(event.with("sequence_number", sequence++));
    }

    String reasoning(String signature) {
        JsonObject item = typed("reasoning")
                .with("id", ProviderIds.next("rs_"))
                .with("summary", JsonArray.EMPTY)
                .with("encrypted_content", signature);
        return open(item, () -> item) + close("completed");
    }

    String text(String piece) {
        String opening = "";
        if (open == null) {
            JsonObject item = typed("message")
                    .with("id", ProviderIds.next("msg_"))
                    .with("role", "assistant")
                    .with("status", "in_progress")
                    .with("content", JsonArray.EMPTY);
            opening = open(item, () -> withText(item))
                    + event(inText("content_part.added").with("part", part("")));
        }
        text.append(piece);
        return opening + event(inText("output_text.delta").with("delta", piece).with("logprobs", JsonArray.EMPTY));
    }

    String call(ToolCall call, List<String> arguments) {
        JsonObject item = typed("function_call")
                .with("id", ProviderIds.next("fc_"))
                .with("call_id", call.id())
                .with("name", call.name())
                .with("status", "in_progress")
                .with("arguments", call.arguments());
        var events = new StringBuilder(close("completed")).append(open(item.with("arguments", ""), () -> item));
        open = item;
        arguments.forEach(piece ->
                events.append(event(inItem("function_call_arguments.delta").with("delta", piece))));
        return events.toString();
    }

    /** Closes the open item, if there is one. */
    String close(String status) {
        if (open == null) {
            return "";
        }
        JsonObject item = open;
        String events = "";
        if (item.has("content")) {
            item = withText(item).with("status", status);
            events = event(inText("output_text.done")
                            .with("text", text.toString())
                            .with("logprobs", JsonArray.EMPTY))
                    + event(inText("content_part.done").with("part", part(text.toString())));
        } else if (item.has("arguments")) {
            item = item.with("status", status);
            events = event(inItem("function_call_arguments.done")
                    .with("name", item.string("name"))
                    .with("arguments", item.string("arguments")));
        }
        events += event(atIndex("output_item.done").with("item", item));
        items.add(item);
        open = null;
        return events;
    }

    private String open(JsonObject item, Supplier<JsonObject> filled) {
        open = item;
        stored.keepItem(item.string("id"), filled);
        return event(atIndex("output_item.added").with("item", item));
    }

    private JsonObject withText(JsonObject message) {
        return message.with("content", JsonArray.of(part(text.toString())));
    }

    private static JsonObject part(String text) {
        return typed("output_text").with("text", text).with("annotations", JsonArray.EMPTY);
    }

    private JsonObject atIndex(String type) {
        return typed("response." + type).with("output_index", items.size());
    }

    private JsonObject inItem(String type) {
        return atIndex(type).with("item_id", Objects.requireNonNull(open).string("id"));
    }

    private JsonObject inText(String type) {
        return inItem(type).with("content_index", 0);
    }
}
