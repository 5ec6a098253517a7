package dev.turnproof.server.internal.a2a;

import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.run.Outcome;
import java.util.Arrays;

/** The states of a task, as A2A spells them. */
enum TaskState {
    SUBMITTED,
    WORKING,
    INPUT_REQUIRED,
    AUTH_REQUIRED,
    COMPLETED,
    FAILED,
    CANCELED,
    REJECTED;

    static TaskState of(Outcome outcome) {
        return switch (outcome) {
            case COMPLETED -> COMPLETED;
            case DENIED -> REJECTED;
            case FAILED, INCOMPLETE -> FAILED;
            case CANCELLED -> CANCELED;
            case WAITING -> INPUT_REQUIRED;
        };
    }

    static TaskState parse(String text) {
        return Arrays.stream(values())
                .filter(state -> state.toString().equals(text))
                .findFirst()
                .orElseThrow(() -> new JsonException("expected one of " + Arrays.toString(values())));
    }

    boolean terminal() {
        return compareTo(COMPLETED) >= 0;
    }

    /** Whether nothing more happens unless the client acts. */
    boolean atRest() {
        return this != SUBMITTED && this != WORKING;
    }

    @Override
    public String toString() {
        return "TASK_STATE_" + name();
    }
}
