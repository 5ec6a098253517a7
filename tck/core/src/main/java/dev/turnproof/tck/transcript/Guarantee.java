package dev.turnproof.tck.transcript;

/**
 * Something that a launch needs and that not every interface promises. Where it is not promised, its rules still run,
 * and a store that lacks it gets a warning instead of a failure.
 */
public enum Guarantee {
    /** Simultaneous calls on one transcript act as if they came one after another. */
    ATOMIC_CALLS,
    /** A write from an out-of-date copy neither erases newer messages nor undoes a delete. */
    NO_STALE_WRITES,
    /** Writing to a transcript that was never created is refused. */
    EXPLICIT_CREATE,
    /** Creating an id that is taken destroys nothing. */
    SAFE_CREATE,
    /** One scope cannot take over another's transcript by using its id. */
    OWNERSHIP,
    /** A message of a megabyte is stored. */
    LARGE_MESSAGES,
    /** Metadata on a message is stored. */
    METADATA,
    /** Two transcripts may use the same message id. */
    LOCAL_MESSAGE_IDS,
    /** The store shares nothing mutable with its callers. */
    COPIES,
    /** Damaged data is an error. */
    DAMAGE_REPORTED
}
