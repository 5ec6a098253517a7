package dev.turnproof.server;

import dev.turnproof.api.run.RunEvent;

/**
 * The text of a stream. Events have no {@code event} field, so that {@code onmessage} gets every type, known or not.
 * Signals about the connection have no {@code id}, so that they move no cursor.
 */
final class Frames {

    static final String OPENING = "retry: 1000\n\n";
    static final String KEEP_ALIVE = ": keep-alive\n\n";
    static final String DONE = "event: stream.done\ndata: {}\n\n";

    private Frames() {}

    /** Compact JSON escapes CR and LF, so an event is always one line. */
    static void append(StringBuilder text, RunEvent event) {
        text.append("id: ")
                .append(event.seq())
                .append("\ndata: ")
                .append(event.toJson())
                .append("\n\n");
    }

    static String error(Problem problem) {
        return "event: stream.error\ndata: " + problem.toJson() + "\n\n";
    }
}
