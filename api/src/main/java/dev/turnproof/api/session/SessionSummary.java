package dev.turnproof.api.session;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The eight fields of a session that a store may read. */
public record SessionSummary(
        String id,
        String name,
        String retention,
        @Nullable String workspaceId,
        boolean pinned,
        @Nullable Instant archivedAt,
        Instant createdAt,
        Instant updatedAt) {
    private static final long FARTHEST_SECOND = Long.MAX_VALUE / 1_000 - 1;

    public SessionSummary {
        if (Math.abs(updatedAt.getEpochSecond()) > FARTHEST_SECOND) {
            throw new RejectedException("updatedAt must fit 64 bits of milliseconds, by which the catalog is ordered");
        }
        Ids.require("session id", id);
        if (workspaceId != null) {
            Ids.require("workspace id", workspaceId);
        }
    }

    /** Picks the eight fields from a session or a catalog entry. */
    public static SessionSummary fromJson(JsonObject json) {
        return new SessionSummary(
                json.string("id"),
                json.string("name"),
                json.string("retention"),
                json.stringOrNull("workspaceId"),
                json.bool("pinned"),
                json.optional("archivedAt", Times::read).orElse(null),
                json.required("createdAt", Times::read),
                json.required("updatedAt", Times::read));
    }

    /** @throws CorruptRecordException if the stored text is not a summary */
    public static SessionSummary decode(String stored) {
        try {
            return fromJson(JsonObject.parse(stored));
        } catch (JsonException | RejectedException e) {
            throw new CorruptRecordException("a stored summary is damaged: " + e.getMessage(), e);
        }
    }

    /** Compact JSON that any UTF-8 text column holds exactly, so that a list need not read whole sessions. */
    public String encode() {
        return toJson().toString();
    }

    public JsonObject toJson() {
        return JsonObject.EMPTY
                .with("id", id)
                .with("name", name)
                .with("retention", retention)
                .with("workspaceId", workspaceId)
                .with("pinned", pinned)
                .with("archivedAt", archivedAt == null ? null : Times.format(archivedAt))
                .with("createdAt", Times.format(createdAt))
                .with("updatedAt", Times.format(updatedAt));
    }

    public boolean archived() {
        return archivedAt != null;
    }

    public CatalogPosition position() {
        return new CatalogPosition(pinned, updatedAt, id);
    }
}
