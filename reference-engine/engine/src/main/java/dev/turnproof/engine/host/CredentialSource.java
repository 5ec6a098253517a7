package dev.turnproof.engine.host;

import dev.turnproof.api.id.Scope;
import java.util.Optional;

/** Finds the provider's key at the start of each run. The engine stores it nowhere. */
@FunctionalInterface
public interface CredentialSource {
    CredentialSource NONE = (scope, modelName) -> Optional.empty();

    /** If this throws, the turn fails with the code {@code authentication}. */
    Optional<String> credential(Scope scope, String modelName);
}
