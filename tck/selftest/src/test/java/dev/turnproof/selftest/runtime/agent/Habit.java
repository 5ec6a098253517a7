package dev.turnproof.selftest.runtime.agent;

/** An honest way in which a {@link SmallAgent} can differ from its plainest form. */
public enum Habit {
    QUEUES,
    REPLACES_A_WAITING_TURN,
    ROLLS_BACK,
    GOES_ON_AFTER_A_DENIAL,
    ECHOES_A_REUSED_ID,
    KEEPS_A_WINDOW,
    SUMMARISES,
    ADDS_A_SYSTEM_PROMPT,
    DROPS_TOOL_EXCHANGES,
    WRAPS_RESULTS,
    JOINS_REPLIES,
    RETRIES_THE_MODEL,
    RUNS_LOOKUPS_SIDE_BY_SIDE,
    HAS_NO_READ,
    HAS_NO_DELETE,
    /** It refuses to cancel a turn that waits or is another instance's. */
    CANCELS_ONLY_ITS_OWN,
    /** Failed turns throw. */
    THROWS
}
