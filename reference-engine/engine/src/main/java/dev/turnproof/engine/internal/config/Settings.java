package dev.turnproof.engine.internal.config;

import dev.turnproof.api.conversation.ModelSettings;
import dev.turnproof.engine.host.CredentialSource;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.tool.Extension;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one engine is configured.
 *
 * @param contextWindow in tokens, or 0 to ask the model
 * @param sessionBytes the heap beyond which a session takes no more prompts
 * @param stateRoot absent when the engine writes no files
 */
public record Settings(
        Model model,
        ModelSettings defaults,
        int contextWindow,
        int maxSteps,
        long sessionBytes,
        CredentialSource credentials,
        List<Extension> extensions,
        Host host,
        Path workspaceRoot,
        @Nullable Path stateRoot,
        String owner,
        Duration leaseDuration) {}
