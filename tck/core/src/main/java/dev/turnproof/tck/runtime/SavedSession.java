package dev.turnproof.tck.runtime;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.run.Outcome;
import java.util.List;

/**
 * What a runtime has stored of a session.
 *
 * @param history its messages, oldest first; the kit ignores system messages
 * @param outcomes with {@link Feature#OUTCOMES}, how each turn that has ended did so, oldest first
 */
public record SavedSession(List<Message> history, List<Outcome> outcomes) {
    public SavedSession {
        history = List.copyOf(history);
        outcomes = List.copyOf(outcomes);
    }

    public static SavedSession of(List<Message> history) {
        return new SavedSession(history, List.of());
    }
}
