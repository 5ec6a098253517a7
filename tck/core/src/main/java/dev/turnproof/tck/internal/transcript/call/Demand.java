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
    ROUGH,
    /** A read, or the loading of a copy, that asks for the last {@link #FEW} messages only. */
    TRIMMED,
    /** A write that must show in the session object which the caller is left with. */
    SHOWN,
    /** The same for a piece of a streamed reply, which must change nothing. */
    PARTIAL,
    /** A read of a state that also counts the messages, each of which brought a change. */
    COUNTED,
    /** A create that leaves the id to the store, by giving none or, with the number 1, an empty one. */
    UNNAMED;

    public static final int FEW = 2;

    /** How many messages a read asks for. */
    public int count() {
        return this == TRIMMED ? FEW : Integer.MAX_VALUE;
    }

    public boolean showsCopy() {
        return this == SHOWN || this == PARTIAL;
    }
}
