package dev.turnproof.tck.internal.checkpoint.call;

import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.checkpoint.Bookmark;
import dev.turnproof.tck.checkpoint.SavedCheckpoint;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a saver answered.
 *
 * @param bookmark for a put or a replace
 * @param error what it threw instead. The interface has no typed refusal, so the spec says where an exception is one.
 */
public record SaverReply(
        List<SavedCheckpoint> checkpoints,
        @Nullable Bookmark bookmark,
        @Nullable String error) {
    public static SaverReply of(List<SavedCheckpoint> checkpoints) {
        return new SaverReply(List.copyOf(checkpoints), null, null);
    }

    public static SaverReply of(Bookmark bookmark) {
        return new SaverReply(List.of(), bookmark, null);
    }

    public static SaverReply threw(String error) {
        return new SaverReply(List.of(), null, error);
    }

    public List<String> ids() {
        return checkpoints.stream().map(SavedCheckpoint::id).toList();
    }

    public SaverReply withIds(UnaryOperator<String> exchange) {
        return new SaverReply(
                checkpoints.stream()
                        .map(one -> one.withId(exchange.apply(one.id())))
                        .toList(),
                bookmark == null || bookmark.checkpointId() == null
                        ? bookmark
                        : new Bookmark(bookmark.threadId(), exchange.apply(bookmark.checkpointId())),
                error);
    }

    public JsonObject toJson() {
        JsonObject json = JsonObject.EMPTY
                .with("checkpoints", JsonArray.of(checkpoints, SavedCheckpoint::toJson))
                .with("threw", error);
        return bookmark == null
                ? json
                : json.with("threadId", bookmark.threadId()).with("checkpointId", bookmark.checkpointId());
    }

    public static SaverReply fromJson(JsonObject json) {
        return new SaverReply(
                json.array("checkpoints").mapObjects(SavedCheckpoint::fromJson),
                json.has("threadId") ? new Bookmark(json.string("threadId"), json.stringOrNull("checkpointId")) : null,
                json.stringOrNull("threw"));
    }
}
