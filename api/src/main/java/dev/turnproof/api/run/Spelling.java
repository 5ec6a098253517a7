package dev.turnproof.api.run;

import dev.turnproof.api.json.Json;
import java.util.Locale;

/** Enum constants travel in lower case. */
final class Spelling {
    private Spelling() {}

    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** A newer writer may know more constants, so a strange one reads as the fallback. */
    static <E extends Enum<E>> E read(Json value, E fallback) {
        String text = value.asString();
        for (E constant : fallback.getDeclaringClass().getEnumConstants()) {
            if (of(constant).equals(text)) {
                return constant;
            }
        }
        return fallback;
    }
}
