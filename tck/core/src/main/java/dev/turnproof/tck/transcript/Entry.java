package dev.turnproof.tck.transcript;

import dev.turnproof.api.message.Message;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One message of a transcript. The kit always gives an id and a time. A store without {@link Ability#MESSAGE_IDS} or
 * {@link Ability#TIMES} ignores them, and may answer with any or none.
 */
public record Entry(
        Message message, @Nullable String id, @Nullable Instant time) {
    public static Entry of(Message message) {
        return new Entry(message, null, null);
    }

    public Entry withMessage(Message message) {
        return new Entry(message, id, time);
    }

    public Entry withId(String id) {
        return new Entry(message, id, time);
    }

    public Entry withTime(Instant time) {
        return new Entry(message, id, time);
    }
}
