package dev.turnproof.tck.rule;

/** When a rule runs. Cheap and plain rules go first, and those that may leave storage slow or damaged go last. */
public enum Phase {
    EXAMPLE,
    /** Awkward values and names, which mean little until the plain cases hold. */
    EDGE,
    PROPERTY,
    RUNTIME,
    RESTART,
    /** Depends on timing. */
    RACE,
    /** Depends on timing. */
    KILL,
    VOLUME,
    LAST
}
