package dev.turnproof.api.run;

import org.jspecify.annotations.Nullable;

/**
 * A tool call as a turn's view shows it.
 *
 * @param callId unique within the session, unlike the provider's id
 * @param arguments the text that arrived
 * @param output present once the call has its result
 */
public record ToolUse(
        String callId,
        String name,
        String arguments,
        ToolStatus status,
        @Nullable String output) {
    ToolUse with(ToolStatus status, @Nullable String output) {
        return new ToolUse(callId, name, arguments, status, output);
    }
}
