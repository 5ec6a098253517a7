package dev.turnproof.tck.internal.runtime.conversation;

/** A point at which honest runtimes differ. {@code toString()} words it for a report. */
public enum DesignChoice {
    REFUSES_WHILE_BUSY("refuses a prompt while a turn is open", true),
    QUEUES_WHILE_BUSY("queues a prompt while a turn is open", true),
    REPLACES_OPEN_TURN("lets a new prompt end the open turn", false),
    KEEPS_FAILED_PROMPT("keeps the prompt of an unsuccessful turn", true),
    ROLLS_BACK("rolls back the prompt of an unsuccessful turn", false),
    DENIAL_ENDS_TURN("ends a turn on a denial", true),
    DENIAL_GOES_ON("tells the model of a denial and goes on", false),
    REFUSES_REUSED_ID("refuses a request id that comes with another prompt", true),
    ECHOES_REUSED_ID("answers a request id that comes with another prompt with the first turn", false),
    KEEPS_WINDOW("keeps a window of the history", false),
    SUMMARISES("sums up earlier history", true),
    ADDS_SYSTEM_PROMPT("adds a system prompt", true),
    DROPS_TOOL_EXCHANGES("leaves finished tool exchanges out of later turns", false),
    WRAPS_RESULTS("wraps a tool's result", false),
    HAS_NO_READ("has no read", false),
    HAS_NO_DELETE("has no delete", false),
    CANCEL_MISSES_WAITING("cannot cancel a turn that waits", false),
    CANCEL_MISSES_ELSEWHERE("cannot cancel a turn of another instance", false);

    private final String words;
    private final boolean ofTheEngine;

    DesignChoice(String words, boolean ofTheEngine) {
        this.words = words;
        this.ofTheEngine = ofTheEngine;
    }

    /** Over a store the runtime is the reference engine, so any other choice is the store's doing. */
    boolean isOfTheEngine() {
        return ofTheEngine;
    }

    @Override
    public String toString() {
        return words;
    }
}
