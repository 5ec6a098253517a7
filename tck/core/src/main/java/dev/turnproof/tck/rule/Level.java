package dev.turnproof.tck.rule;

/** How much a broken rule weighs. */
public enum Level {
    /** Breaking it fails the check. */
    MUST,
    /** Breaking it gives a warning. */
    SHOULD
}
