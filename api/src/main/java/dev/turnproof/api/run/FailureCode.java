package dev.turnproof.api.run;

/** Why a turn did not complete. Products branch on this, never on a message. */
public enum FailureCode {
    AUTHENTICATION("The model provider did not accept the credential."),
    PERMISSION("The credential may not use this model."),
    QUOTA("The account's model quota is used up."),
    RATE_LIMIT("The model provider is limiting requests."),
    REQUEST("The model provider refused the request."),
    CONTEXT_WINDOW("The conversation does not fit the model's context window."),
    TRANSPORT("The connection to the model provider failed."),
    EMPTY_RESPONSE("The model gave an empty reply."),
    UNKNOWN("The turn failed for an unknown reason."),
    APPROVAL_DENIED("A tool call was not approved."),
    EXECUTION_LOST("The engine that ran this turn stopped before it finished."),
    STORAGE("The store refused part of this turn."),
    STEP_LIMIT("The turn reached its step limit."),
    TOKEN_LIMIT("The reply was cut off at its length limit."),
    CONTENT_FILTER("The reply was cut off by a content filter.");

    private final String sentence;

    FailureCode(String sentence) {
        this.sentence = sentence;
    }

    /** The failure with a fixed sentence, which is safe to show to anyone. */
    public Failure failure() {
        return new Failure(this, sentence);
    }

    /** The outcome of a turn that ends for this reason. */
    public Outcome outcome() {
        return switch (this) {
            case APPROVAL_DENIED -> Outcome.DENIED;
            case STEP_LIMIT, TOKEN_LIMIT, CONTENT_FILTER -> Outcome.INCOMPLETE;
            default -> Outcome.FAILED;
        };
    }

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}
