package dev.turnproof.api.run;

import java.util.Optional;

/** Where a turn's view stands: not begun, running, or at an {@link Outcome}. */
public enum TurnStatus {
    IDLE,
    RUNNING,
    WAITING,
    COMPLETED,
    DENIED,
    FAILED,
    CANCELLED,
    INCOMPLETE;

    public static TurnStatus of(Outcome outcome) {
        return valueOf(outcome.name());
    }

    public Optional<Outcome> outcome() {
        return this == IDLE || this == RUNNING ? Optional.empty() : Optional.of(Outcome.valueOf(name()));
    }

    /** Whether the turn is over for good. */
    public boolean finished() {
        return this != IDLE && this != RUNNING && this != WAITING;
    }

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}
