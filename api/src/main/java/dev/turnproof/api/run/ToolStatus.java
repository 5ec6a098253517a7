package dev.turnproof.api.run;

import dev.turnproof.api.json.Json;

/** Where a tool call stands. */
public enum ToolStatus {
    /** The model asked for it. */
    REQUESTED,
    RUNNING,
    OK,
    /** The tool threw, does not exist, or got arguments that it could not read. */
    ERROR,
    /** It was not approved, and did not run. */
    DENIED,
    /** The turn ended before it started. */
    NOT_RUN,
    /** It started, and the turn ended before it returned. It may have had its effect. */
    UNKNOWN;

    /** Whether the call has its result. */
    public boolean finished() {
        return this != REQUESTED && this != RUNNING;
    }

    static ToolStatus readResult(Json value) {
        ToolStatus status = Spelling.read(value, UNKNOWN);
        return status.finished() ? status : UNKNOWN;
    }

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}
