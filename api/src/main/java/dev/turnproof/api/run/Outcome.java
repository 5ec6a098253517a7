package dev.turnproof.api.run;

import dev.turnproof.api.json.Json;

/** How a turn ended, or that it is parked. Only {@link #COMPLETED} is success. */
public enum Outcome {
    COMPLETED,
    /** A tool was not approved, and did not run. */
    DENIED,
    FAILED,
    CANCELLED,
    /** Cut short by the step limit, the token limit or a content filter. */
    INCOMPLETE,
    /** Parked on a question or an approval. */
    WAITING;

    /** An outcome that this version does not know reads as {@link #FAILED}. */
    public static Outcome read(Json value) {
        return Spelling.read(value, FAILED);
    }

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}
