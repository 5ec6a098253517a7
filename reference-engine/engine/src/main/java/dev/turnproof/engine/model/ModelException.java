package dev.turnproof.engine.model;

import org.jspecify.annotations.Nullable;

/** A failed model call. Its message is the failure's own description and holds none of the provider's text. */
public final class ModelException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ModelFailure failure;
    private final String detail;

    public ModelException(ModelFailure failure, String detail) {
        this(failure, detail, null);
    }

    public ModelException(ModelFailure failure, String detail, @Nullable Throwable cause) {
        super(failure.description(), cause);
        this.failure = failure;
        this.detail = detail;
    }

    public ModelFailure failure() {
        return failure;
    }

    /** What the provider said, without the credential. It is for the operator's log and nowhere else. */
    public String detail() {
        return detail;
    }
}
