package dev.turnproof.engine.simulation;

/** Unwinds a task whose engine has been killed. */
final class Crash extends Error {
    private static final long serialVersionUID = 1L;

    Crash() {
        super("killed", null, false, false);
    }
}
