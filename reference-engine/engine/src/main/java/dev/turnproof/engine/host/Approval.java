package dev.turnproof.engine.host;

/** A host's decision on a tool call. */
public enum Approval {
    APPROVE,
    /** Ends the turn as denied. */
    DENY,
    /** Parks the run until somebody answers. */
    DEFER
}
