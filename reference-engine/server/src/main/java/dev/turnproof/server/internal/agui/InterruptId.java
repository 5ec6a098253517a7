package dev.turnproof.server.internal.agui;

import dev.turnproof.server.internal.http.Problem;
import dev.turnproof.server.internal.http.ProblemCode;

/** Names the parked run and what it asks, so that any node can take the answer with no state of its own. */
record InterruptId(String runId, String interactionId) {

    static InterruptId parse(String text) {
        String[] parts = text.split("/", 2);
        if (parts.length < 2) {
            throw new Problem(ProblemCode.NOT_WAITING, "this thread has no such interrupt");
        }
        return new InterruptId(parts[0], parts[1]);
    }

    @Override
    public String toString() {
        return runId + "/" + interactionId;
    }
}
