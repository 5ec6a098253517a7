package dev.turnproof.server.internal.turn;

import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows the model's replies through a run's events. A reply may come as deltas, whole at its end, or both. */
public final class ReplyCursor {

    /**
     * Text of a reply that has not been seen before.
     *
     * @param replyId the same for every reader of the run
     */
    public record Piece(String replyId, String text, boolean first, boolean last) {}

    private @Nullable String open;
    private int seen;

    /** What the event adds. The end of a run ends a reply that was cut short. */
    public Optional<Piece> advance(RunEvent event) {
        String text = "";
        if (event.payload() instanceof Payload.MessageDelta delta) {
            text = delta.text();
        } else if (event.payload() instanceof Payload.MessageCompleted whole) {
            text = whole.text().substring(Math.min(seen, whole.text().length()));
        }
        boolean last = event.terminal() || event.payload() instanceof Payload.MessageCompleted;
        if (text.isEmpty() && (open == null || !last)) {
            return Optional.empty();
        }
        var piece = new Piece(open == null ? idOf(event) : open, text, open == null, last);
        open = last ? null : piece.replyId();
        seen = last ? 0 : seen + text.length();
        return Optional.of(piece);
    }

    /** An id for the message that starts with this event. */
    public static String idOf(RunEvent event) {
        return event.runId() + "-" + event.seq();
    }
}
