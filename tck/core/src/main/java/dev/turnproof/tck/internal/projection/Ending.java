package dev.turnproof.tck.internal.projection;

import java.util.Locale;

/** The ways in which a story's turn can end. */
enum Ending {
    COMPLETED,
    FAILED,
    DENIED,
    INCOMPLETE,
    CANCELLED;

    RunScript of(RunScript story) {
        return switch (this) {
            case COMPLETED -> story.complete();
            case FAILED -> story.fail(toString(), "transport");
            case DENIED -> story.fail(toString(), "approval_denied");
            case INCOMPLETE -> story.fail(toString(), "token_limit");
            case CANCELLED -> story.cancel();
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
