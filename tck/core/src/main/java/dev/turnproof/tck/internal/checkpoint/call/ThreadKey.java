package dev.turnproof.tck.internal.checkpoint.call;

import dev.turnproof.api.id.Scope;
import java.util.List;

/** @param letter starts the names of the thread's checkpoints in a plan, as in "a1" and "a2" */
public record ThreadKey(Scope scope, String threadId, String letter) {
    /** What a saver may add to the id of a thread that it has released. */
    public static final List<String> SUFFIXES =
            List.of("-v1", "_v1", ":v1", ".bak", "-released", ":released", "-archive");

    /** One of those, or an empty text. */
    public String suffix() {
        return SUFFIXES.stream().filter(threadId::endsWith).findFirst().orElse("");
    }

    public String stem() {
        return threadId.substring(0, threadId.length() - suffix().length());
    }
}
