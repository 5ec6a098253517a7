package dev.turnproof.api.conversation;

import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.JsonObject;
import java.time.Instant;

/**
 * The right to execute a session's active run.
 *
 * @param token higher than that of every earlier lease on the session
 */
public record Lease(String owner, long token, Instant expiresAt) {
    public static Lease fromJson(JsonObject json) {
        return new Lease(json.string("owner"), json.integer("token"), json.required("expiresAt", Times::read));
    }

    public boolean liveAt(Instant now) {
        return now.isBefore(expiresAt);
    }

    public JsonObject toJson() {
        return JsonObject.EMPTY.with("owner", owner).with("token", token).with("expiresAt", Times.format(expiresAt));
    }
}
