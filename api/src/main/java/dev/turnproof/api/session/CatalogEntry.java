package dev.turnproof.api.session;

import dev.turnproof.api.json.JsonObject;

/** One line of a list of sessions. */
public record CatalogEntry(SessionSummary summary, long revision) {
    public static CatalogEntry fromJson(JsonObject json) {
        return new CatalogEntry(SessionSummary.fromJson(json), json.integer("revision"));
    }

    public JsonObject toJson() {
        return summary.toJson().with("revision", revision);
    }

    public String id() {
        return summary.id();
    }
}
