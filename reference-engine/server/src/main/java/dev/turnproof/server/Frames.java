package dev.turnproof.server;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.server.internal.http.Framing;
import dev.turnproof.server.internal.http.Problem;

/**
 * The text of a stream. Events have no {@code event} field, so that {@code onmessage} gets every type, known or not.
 * Signals about the connection have no {@code id}, so that they move no cursor.
 */
final class Frames implements Framing {

    @Override
    public String opening() {
        return "retry: 1000\n\n";
    }

    /** Compact JSON escapes CR and LF, so an event is always one line. */
    @Override
    public void append(StringBuilder text, RunEvent event) {
        String json = event.toJson().toString();
        text.ensureCapacity(text.length() + json.length() + 32);
        text.append("id: ").append(event.seq()).append("\ndata: ").append(json).append("\n\n");
    }

    @Override
    public String closing() {
        return "event: stream.done\ndata: {}\n\n";
    }

    @Override
    public String error(Problem problem) {
        return problem.toFrame();
    }
}
