package dev.turnproof.api.json;

import java.util.Locale;

/** JSON's three keywords. */
public enum JsonLiteral implements Json {
    NULL,
    TRUE,
    FALSE;

    @Override
    public boolean asBoolean() {
        return this == NULL ? Json.super.asBoolean() : this == TRUE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
