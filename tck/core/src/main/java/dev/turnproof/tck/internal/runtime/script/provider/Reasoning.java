package dev.turnproof.tck.internal.runtime.script.provider;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A provider's opaque reasoning data, as the metadata of a message whichever API carried it. */
public final class Reasoning {
    /** The readable part, which goes with the opaque one. */
    static final String THOUGHT = "Let me think about that.";

    private static final String FIELD = "signature";

    private Reasoning() {}

    /** Valid Base64, since Gemini's clients decode a signature and encode it again. */
    public static String newSignature() {
        return ProviderIds.next("Eq4C");
    }

    public static JsonObject metadata(@Nullable String signature) {
        return JsonObject.EMPTY.with(FIELD, signature);
    }

    public static Optional<String> signatureOf(Message message) {
        return message.metadata().optional(FIELD, Json::asString);
    }
}
