package dev.turnproof.engine.model.openai;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.engine.model.ModelRequest;
import java.util.ArrayList;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Strict chat templates want a reply between any two prompts, and would refuse every turn after one that ended without.
 * Only a provider that has said so gets a stand-in, so all others see exactly what was saved.
 */
final class Alternation {
    private static final Pattern REFUSAL = Pattern.compile("roles must alternate|Unexpected role");

    /** Joining the two prompts instead would ask again for what was cancelled, and could not follow a tool's result. */
    private static final Message NO_REPLY = Message.assistant("(no reply)");

    private Alternation() {}

    /** The request with its missing replies, if it failed for lack of them. */
    static Optional<ModelRequest> repair(ModelRequest request, FailedAttempt failed) {
        if (!REFUSAL.matcher(failed.detail()).find()) {
            return Optional.empty();
        }
        var messages = new ArrayList<Message>();
        Role previous = Role.SYSTEM;
        for (Message message : request.messages()) {
            if (message.role() == Role.USER && (previous == Role.USER || previous == Role.TOOL)) {
                messages.add(NO_REPLY);
            }
            messages.add(message);
            previous = message.role();
        }
        return messages.size() == request.messages().size()
                ? Optional.empty()
                : Optional.of(new ModelRequest(
                        request.purpose(),
                        request.model(),
                        messages,
                        request.tools(),
                        request.reasoningEffort(),
                        request.credential()));
    }
}
