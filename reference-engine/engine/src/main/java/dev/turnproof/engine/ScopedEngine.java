package dev.turnproof.engine;

/** An engine bound to one scope. Nothing reached through it can name another. */
public interface ScopedEngine {
    Sessions sessions();

    Turns turns();

    Runs runs();

    Artifacts artifacts();

    /** Puts the four services together, as a decorator of one of them needs to. */
    static ScopedEngine of(Sessions sessions, Turns turns, Runs runs, Artifacts artifacts) {
        record Services(Sessions sessions, Turns turns, Runs runs, Artifacts artifacts) implements ScopedEngine {}
        return new Services(sessions, turns, runs, artifacts);
    }
}
