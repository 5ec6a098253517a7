package dev.turnproof.api.id;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.Locale;

/** The one spelling of a time: UTC with exactly three decimals, as in {@code 2027-01-02T03:04:05.678Z}. */
public final class Times {
    private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Times() {}

    public static String format(Instant time) {
        return FORMAT.format(LocalDateTime.ofInstant(time, ZoneOffset.UTC));
    }

    public static Instant parse(String text) {
        try {
            return LocalDateTime.parse(text, FORMAT).toInstant(ZoneOffset.UTC);
        } catch (DateTimeException e) {
            throw new JsonException("expected a time such as 2027-01-02T03:04:05.678Z", e);
        }
    }

    public static Instant read(Json value) {
        return parse(value.asString());
    }
}
