package dev.turnproof.server.internal.a2a;

import dev.turnproof.api.id.Ids;

/** A request names a task without its context, so the task's id holds both the turn's and the session's. */
record TaskId(String sessionId, String turnId) {

    static TaskId parse(String text) {
        String[] parts = text.split(":", 2);
        if (parts.length < 2 || !Ids.isLegal(parts[0]) || !Ids.isLegal(parts[1])) {
            throw RpcError.taskNotFound();
        }
        return new TaskId(parts[1], parts[0]);
    }

    @Override
    public String toString() {
        return turnId + ":" + sessionId;
    }
}
