package dev.turnproof.api.store;

import java.util.Locale;

/** One of the three independent parts of a store. */
public enum Port {
    SESSIONS,
    EVENTS,
    ARTIFACTS;

    /** The name in the pipe protocol and in messages. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
