package dev.turnproof.engine;

import dev.turnproof.api.conversation.ModelSettings;
import org.jspecify.annotations.Nullable;

/**
 * A session to create.
 *
 * @param id absent for a random UUID
 */
public record NewSession(
        String name, @Nullable String id, @Nullable String workspaceId, ModelSettings settings) {
    public NewSession {
        SessionEdit.requireFits(name, settings);
    }

    public static NewSession named(String name) {
        return new NewSession(name, null, null, ModelSettings.DEFAULT);
    }

    public NewSession withId(@Nullable String id) {
        return new NewSession(name, id, workspaceId, settings);
    }

    public NewSession withWorkspace(@Nullable String workspaceId) {
        return new NewSession(name, id, workspaceId, settings);
    }

    public NewSession withSettings(ModelSettings settings) {
        return new NewSession(name, id, workspaceId, settings);
    }
}
