package dev.turnproof.tck.internal.transcript.call;

/** What a rule asks of one call, beyond the right messages. */
public enum Demand {
    USUAL,
    /** The store may refuse it and change nothing. Beside other calls, such an error leaves the outcome unknown. */
    REFUSABLE,
    /** A write to a transcript that was never created, which must be refused. */
    UNCREATED,
    /** An append that must leave out the messages whose ids the transcript has. */
    ONCE,
    /** A load that must give each message's id as well. */
    IDS,
    /** A load that must give each message's time as well. */
    TIMES,
    /** A load that may give any text for one that held half a surrogate pair. */
    ROUGH
}
