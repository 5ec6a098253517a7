package dev.turnproof.engine.model;

import java.util.Locale;

/** Why a model gave no reply. {@code toString()} is the stable code. */
public enum ModelFailure {
    AUTHENTICATION("The model provider did not accept the credential."),
    PERMISSION("The credential may not use this model."),
    QUOTA("The account at the model provider has no quota left."),
    RATE_LIMIT("The model provider is limiting requests."),
    REQUEST("The model provider refused the request."),
    CONTEXT_WINDOW("The conversation does not fit the model's context window."),
    TRANSPORT("The model provider could not be reached, or its reply broke off."),
    EMPTY_RESPONSE("The model answered with nothing."),
    UNKNOWN("The model failed for an unknown reason.");

    private final String description;

    ModelFailure(String description) {
        this.description = description;
    }

    /** A sentence that is safe to store and to show. */
    public String description() {
        return description;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
