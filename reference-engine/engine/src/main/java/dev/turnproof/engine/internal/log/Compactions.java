package dev.turnproof.engine.internal.log;

import dev.turnproof.api.conversation.Archive;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.run.Payload;
import dev.turnproof.engine.internal.config.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a turn's compactions have done to the stored history.
 *
 * @param summary stands for the first {@code dropped} items; absent until a compaction completes
 * @param keptTokens the estimate of the summary and the stored items after it
 * @param overflowed whether one was started because the provider refused the request's size
 */
public record Compactions(
        @Nullable Message summary, int dropped, long keptTokens, List<Archive> archives, boolean overflowed) {
    static final Compactions NONE = new Compactions(null, 0, 0, List.of(), false);

    Compactions after(Entry entry) {
        JsonObject hidden = entry.hidden();
        if (entry.payload() instanceof Payload.CompactionCompleted done) {
            var archive =
                    new Archive(done.archiveId(), done.messages(), entry.event().time());
            return new Compactions(
                    Message.fromJson(hidden.object(Facts.SUMMARY)),
                    (int) hidden.integer(Facts.DROPPED),
                    done.tokens(),
                    Lists.join(archives, List.of(archive)),
                    overflowed);
        }
        boolean overflow =
                hidden.optional(Facts.AFTER_OVERFLOW, Json::asBoolean).orElse(false);
        return new Compactions(summary, dropped, keptTokens, archives, overflowed || overflow);
    }

    /** The stored history as the model now sees it. */
    public List<Message> applyTo(List<Message> stored) {
        return summary == null ? stored : Lists.join(List.of(summary), stored.subList(dropped, stored.size()));
    }
}
