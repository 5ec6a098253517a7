package dev.turnproof.tck.internal.checkpoint.call;

import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.checkpoint.Bookmark;
import dev.turnproof.tck.checkpoint.SavedCheckpoint;
import java.util.List;
import java.util.function.UnaryOperator;

/** What a saver answered. */
public sealed interface SaverReply {
    JsonObject toJson();

    SaverReply withIds(UnaryOperator<String> exchange);

    static SaverReply fromJson(JsonObject json) {
        if (json.has("threw")) {
            return new Threw(json.string("threw"));
        }
        return json.has("checkpoints")
                ? new Shown(json.array("checkpoints").mapObjects(SavedCheckpoint::fromJson))
                : new Stored(new Bookmark(json.string("threadId"), json.stringOrNull("checkpointId")));
    }

    record Stored(Bookmark bookmark) implements SaverReply {
        @Override
        public JsonObject toJson() {
            return JsonObject.EMPTY.with("threadId", bookmark.threadId()).with("checkpointId", bookmark.checkpointId());
        }

        @Override
        public SaverReply withIds(UnaryOperator<String> exchange) {
            String id = bookmark.checkpointId();
            return id == null ? this : new Stored(new Bookmark(bookmark.threadId(), exchange.apply(id)));
        }
    }

    record Shown(List<SavedCheckpoint> checkpoints) implements SaverReply {
        public Shown {
            checkpoints = List.copyOf(checkpoints);
        }

        public List<String> ids() {
            return checkpoints.stream().map(SavedCheckpoint::id).toList();
        }

        @Override
        public JsonObject toJson() {
            return JsonObject.EMPTY.with("checkpoints", JsonArray.of(checkpoints, SavedCheckpoint::toJson));
        }

        @Override
        public SaverReply withIds(UnaryOperator<String> exchange) {
            return new Shown(checkpoints.stream()
                    .map(one -> one.withId(exchange.apply(one.id())))
                    .toList());
        }
    }

    /** The interface has no typed refusal, so the spec says where an exception is one. */
    record Threw(String error) implements SaverReply {
        @Override
        public JsonObject toJson() {
            return JsonObject.EMPTY.with("threw", error);
        }

        @Override
        public SaverReply withIds(UnaryOperator<String> exchange) {
            return this;
        }
    }
}
