package dev.turnproof.api.run;

/** What the reducer asks its caller to do. No effect sends a command, so replay causes nothing. */
public sealed interface Effect {
    /** Events are missing, and the one at hand was not applied: read that run again after the number. */
    record Gap(String runId, long afterSeq) implements Effect {}

    /** The turn goes on in another run: read that one from the start. */
    record Follow(String runId) implements Effect {}

    /** The run is parked: show the interaction. */
    record Ask(Interaction interaction) implements Effect {}

    /** The turn has ended, so a cached copy of the session is stale. */
    record RefreshSession(String sessionId) implements Effect {}
}
