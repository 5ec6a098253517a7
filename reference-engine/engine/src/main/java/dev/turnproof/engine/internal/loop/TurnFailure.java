package dev.turnproof.engine.internal.loop;

import dev.turnproof.api.run.FailureCode;

/** Ends the turn with a failure code. */
final class TurnFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final FailureCode code;

    TurnFailure(FailureCode code) {
        super(code.toString(), null, false, false);
        this.code = code;
    }

    FailureCode code() {
        return code;
    }
}
