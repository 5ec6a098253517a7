package dev.turnproof.api.message;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import java.util.Locale;

/** Who a message is from. */
public enum Role {
    SYSTEM,
    USER,
    ASSISTANT,
    TOOL;

    private final String spelling = name().toLowerCase(Locale.ROOT);

    static Role read(Json value) {
        String text = value.asString();
        for (Role role : values()) {
            if (role.spelling.equals(text)) {
                return role;
            }
        }
        throw new JsonException("expected system, user, assistant or tool");
    }

    @Override
    public String toString() {
        return spelling;
    }
}
