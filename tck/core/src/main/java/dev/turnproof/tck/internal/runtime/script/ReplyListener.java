package dev.turnproof.tck.internal.runtime.script;

import dev.turnproof.api.message.ToolCall;
import java.util.Optional;

/** Hears what a reply does beyond the pieces of its text, which is all that {@code Model.generate} passes on. */
interface ReplyListener {
    /** Bound to the calling thread, so that it reaches the script through whatever wraps the model. */
    ThreadLocal<ReplyListener> CURRENT = ThreadLocal.withInitial(() -> new ReplyListener() {});

    /** Why this caller need not have sent the last reply's reasoning data back, if it need not. */
    default Optional<String> whyReasoningIsOptional() {
        return Optional.empty();
    }

    default void shape(StreamShape shape) {}

    default void reasoning(String signature) {}

    /** The stream is about to break off after this much of a call's arguments. */
    default void halfCall(ToolCall call, String arguments) {}

    /** The reply is about to be held, so what it has said must be on its way. */
    default void pause() {}
}
