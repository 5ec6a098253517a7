package dev.turnproof.engine.model;

import java.util.Locale;

/** Why a reply ended. */
public enum FinishReason {
    STOP,
    TOOL_CALLS,
    LENGTH,
    CONTENT_FILTER;

    /** Whether the reply was cut off, in which case none of its tool calls may run. */
    public boolean isCutOff() {
        return this == LENGTH || this == CONTENT_FILTER;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
