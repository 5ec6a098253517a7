package dev.turnproof.engine.model;

import dev.turnproof.api.run.FailureCode;

/** Why a model gave no reply. {@code toString()} is the stable code. */
public enum ModelFailure {
    AUTHENTICATION(FailureCode.AUTHENTICATION),
    PERMISSION(FailureCode.PERMISSION),
    QUOTA(FailureCode.QUOTA),
    RATE_LIMIT(FailureCode.RATE_LIMIT),
    REQUEST(FailureCode.REQUEST),
    CONTEXT_WINDOW(FailureCode.CONTEXT_WINDOW),
    TRANSPORT(FailureCode.TRANSPORT),
    EMPTY_RESPONSE(FailureCode.EMPTY_RESPONSE),
    UNKNOWN(FailureCode.UNKNOWN);

    private final FailureCode code;

    ModelFailure(FailureCode code) {
        this.code = code;
    }

    /** What a turn that ends this way fails with. */
    public FailureCode code() {
        return code;
    }

    /** A sentence that is safe to store and to show. */
    public String description() {
        return code.failure().message();
    }

    @Override
    public String toString() {
        return code.toString();
    }
}
