package dev.turnproof.engine;

import dev.turnproof.api.conversation.ModelSettings;
import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.engine.internal.config.Sizes;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Changes to a session that are made in one write. What is {@code null} stays as it is.
 *
 * @param revision if present, the edit is refused at any other
 */
public record SessionEdit(
        @Nullable String name,
        @Nullable Boolean pinned,
        @Nullable Boolean archived,
        @Nullable ModelSettings settings,
        @Nullable Long revision) {
    public static final SessionEdit NONE = new SessionEdit(null, null, null, null, null);

    private static final int NAME_BYTES = 64 << 10;

    public SessionEdit {
        requireFits(name, settings);
    }

    public SessionEdit withName(String name) {
        return new SessionEdit(name, pinned, archived, settings, revision);
    }

    public SessionEdit withPinned(boolean pinned) {
        return new SessionEdit(name, pinned, archived, settings, revision);
    }

    public SessionEdit withArchived(boolean archived) {
        return new SessionEdit(name, pinned, archived, settings, revision);
    }

    public SessionEdit withSettings(ModelSettings settings) {
        return new SessionEdit(name, pinned, archived, settings, revision);
    }

    public SessionEdit ifRevision(long revision) {
        return new SessionEdit(name, pinned, archived, settings, revision);
    }

    /** The head is rewritten at every heartbeat, so what a caller puts in it is bounded. */
    static void requireFits(@Nullable String name, @Nullable ModelSettings settings) {
        if (name != null) {
            Limits.requireSize("name", Sizes.encoded(name), NAME_BYTES);
        }
        if (settings != null && settings.model() != null) {
            Ids.require("model name", settings.model());
        }
        if (settings != null && settings.reasoningEffort() != null) {
            Ids.require("reasoning effort", settings.reasoningEffort());
        }
    }

    JsonObject applyTo(JsonObject head, Instant now) {
        JsonObject json = name == null ? head : head.with("name", name);
        json = pinned == null ? json : json.with("pinned", pinned);
        if (archived != null && archived != json.has("archivedAt")) {
            json = json.with("archivedAt", archived ? Times.format(now) : null);
        }
        if (settings != null) {
            json = json.with(
                    "settings",
                    json.object("settings")
                            .with("model", settings.model())
                            .with("reasoningEffort", settings.reasoningEffort()));
        }
        return json;
    }
}
