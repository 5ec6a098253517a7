package dev.turnproof.api.conversation;

import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.session.SessionSummary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A session at one revision. The three lists hold the turns that have ended; the active turn is seen through its
 * events.
 *
 * @param contextTokens an estimate of the history's size
 * @param lastPrompt what continuing without a prompt submits
 * @param history what the model sees
 * @param messages what a person sees; compaction leaves it whole
 */
public record Conversation(
        SessionSummary summary,
        long revision,
        ModelSettings settings,
        @Nullable OpenTurn activeTurn,
        List<OpenTurn> queue,
        @Nullable Lease lease,
        long contextTokens,
        List<Archive> archives,
        @Nullable String lastPrompt,
        List<Message> history,
        List<ChatMessage> messages,
        List<Turn> turns) {
    /** The retention of an ordinary session. */
    public static final String REUSABLE = "reusable";

    /** The retention of a session that stays out of the default list and is purged by age. */
    public static final String ONE_OFF = "one_off";

    public static Conversation fromJson(JsonObject json) {
        return new Conversation(
                SessionSummary.fromJson(json),
                json.integer("revision"),
                ModelSettings.fromJson(json.object("settings")),
                json.objectOrNull("activeTurn", OpenTurn::fromJson),
                json.array("queue").mapObjects(OpenTurn::fromJson),
                json.objectOrNull("lease", Lease::fromJson),
                json.integer("contextTokens"),
                json.array("archives").mapObjects(Archive::fromJson),
                json.stringOrNull("lastPrompt"),
                json.array("history").mapObjects(Message::fromJson),
                json.array("messages").mapObjects(ChatMessage::fromJson),
                json.array("turns").mapObjects(Turn::fromJson));
    }

    public String id() {
        return summary.id();
    }

    public String name() {
        return summary.name();
    }

    public Conversation withLists(List<Message> history, List<ChatMessage> messages, List<Turn> turns) {
        return new Conversation(
                summary,
                revision,
                settings,
                activeTurn,
                queue,
                lease,
                contextTokens,
                archives,
                lastPrompt,
                history,
                messages,
                turns);
    }

    public JsonObject toJson() {
        return summary.toJson()
                .with("revision", revision)
                .with("settings", settings.toJson())
                .with("activeTurn", activeTurn == null ? null : activeTurn.toJson())
                .with("queue", JsonArray.of(queue, OpenTurn::toJson))
                .with("lease", lease == null ? null : lease.toJson())
                .with("contextTokens", contextTokens)
                .with("archives", JsonArray.of(archives, Archive::toJson))
                .with("lastPrompt", lastPrompt)
                .with("history", JsonArray.of(history, Message::toJson))
                .with("messages", JsonArray.of(messages, ChatMessage::toJson))
                .with("turns", JsonArray.of(turns, Turn::toJson));
    }
}
