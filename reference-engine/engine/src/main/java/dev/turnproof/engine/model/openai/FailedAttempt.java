package dev.turnproof.engine.model.openai;

import dev.turnproof.engine.model.ModelFailure;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One try that failed. Its detail is not yet redacted, so it never leaves this package. */
final class FailedAttempt extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ModelFailure failure;
    private final String detail;
    private final boolean isTransient;
    private final @Nullable Duration retryAfter;

    FailedAttempt(ModelFailure failure, String detail, boolean isTransient, @Nullable Duration retryAfter) {
        super(null, null, false, false);
        this.failure = failure;
        this.detail = detail;
        this.isTransient = isTransient;
        this.retryAfter = retryAfter;
    }

    static FailedAttempt transport(String detail) {
        return new FailedAttempt(ModelFailure.TRANSPORT, detail, true, null);
    }

    static FailedAttempt permanent(ModelFailure failure, String detail) {
        return new FailedAttempt(failure, detail, false, null);
    }

    ModelFailure failure() {
        return failure;
    }

    String detail() {
        return detail;
    }

    boolean isTransient() {
        return isTransient;
    }

    @Nullable
    Duration retryAfter() {
        return retryAfter;
    }
}
