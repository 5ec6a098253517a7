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

    /** Every event has a time, and the formatter would cost more than all the rest of reading or writing one. */
    private static final String USUAL = "0000-00-00T00:00:00.000Z";

    private Times() {}

    public static String format(Instant time) {
        var utc = LocalDateTime.ofEpochSecond(time.getEpochSecond(), time.getNano(), ZoneOffset.UTC);
        if (utc.getYear() < 0 || utc.getYear() > 9999) {
            return FORMAT.format(utc);
        }
        char[] text = USUAL.toCharArray();
        put(text, 4, utc.getYear());
        put(text, 7, utc.getMonthValue());
        put(text, 10, utc.getDayOfMonth());
        put(text, 13, utc.getHour());
        put(text, 16, utc.getMinute());
        put(text, 19, utc.getSecond());
        put(text, 23, utc.getNano() / 1_000_000);
        return new String(text);
    }

    public static Instant parse(String text) {
        try {
            return (isUsual(text) ? parseUsual(text) : LocalDateTime.parse(text, FORMAT)).toInstant(ZoneOffset.UTC);
        } catch (DateTimeException e) {
            throw new JsonException("expected a time such as 2027-01-02T03:04:05.678Z", e);
        }
    }

    public static Instant read(Json value) {
        return parse(value.asString());
    }

    private static boolean isUsual(String text) {
        if (text.length() != USUAL.length()) {
            return false;
        }
        for (int i = 0; i < USUAL.length(); i++) {
            char c = text.charAt(i);
            if (USUAL.charAt(i) == '0' ? c < '0' || c > '9' : c != USUAL.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private static LocalDateTime parseUsual(String text) {
        return LocalDateTime.of(
                number(text, 0, 4),
                number(text, 5, 7),
                number(text, 8, 10),
                number(text, 11, 13),
                number(text, 14, 16),
                number(text, 17, 19),
                number(text, 20, 23) * 1_000_000);
    }

    private static int number(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }

    private static void put(char[] text, int end, int number) {
        for (int i = end - 1, rest = number; rest > 0; i--, rest /= 10) {
            text[i] = (char) ('0' + rest % 10);
        }
    }
}
