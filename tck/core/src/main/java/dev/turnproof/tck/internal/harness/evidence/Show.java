package dev.turnproof.tck.internal.harness.evidence;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonString;
import java.time.Duration;
import java.util.Locale;

/** Writes values for people: short, and with what the eye would miss escaped. */
public final class Show {
    private static final int LONGEST = 60;

    private Show() {}

    /** In quotes. A long text keeps its start and its end. */
    public static String text(String text) {
        if (text.length() <= LONGEST) {
            return visible(Json.of(text).toString());
        }
        String ends = text.substring(0, 24) + "..." + text.substring(text.length() - 16);
        return visible(Json.of(ends).toString()) + " (" + count(text.length(), "character") + ")";
    }

    public static String json(Json value) {
        if (value instanceof JsonString string) {
            return text(string.value());
        }
        String text = value.toString();
        return visible(text.length() <= LONGEST ? text : text.substring(0, LONGEST) + "...");
    }

    /** Escapes all that is invisible or could steer a terminal, but keeps line feeds. */
    public static String visible(String text) {
        var shown = new StringBuilder();
        text.codePoints().forEach(c -> {
            if (c == ' ' || c == '\n' || isVisible(c)) {
                shown.appendCodePoint(c);
                return;
            }
            for (char unit : Character.toChars(c)) {
                shown.append(String.format(Locale.ROOT, "\\u%04x", (int) unit));
            }
        });
        return shown.toString();
    }

    private static boolean isVisible(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.UNASSIGNED,
                    Character.PRIVATE_USE,
                    Character.NON_SPACING_MARK,
                    Character.SPACE_SEPARATOR,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }

    /** As in "1 event" and "1,000 events". */
    public static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String duration(Duration duration) {
        long millis = duration.toMillis();
        return millis < 1_000 ? millis + " ms" : String.format(Locale.ROOT, "%.1f s", millis / 1_000.0);
    }

    /** An exception with its root cause, which is where drivers put the reason. */
    public static String error(Throwable error) {
        Throwable root = error;
        for (int depth = 0; depth < 20 && root.getCause() != null; depth++) {
            root = root.getCause();
        }
        String text = describe(error);
        String reason = root.getMessage();
        return text.contains(reason == null ? describe(root) : reason) ? text : text + ", from " + describe(root);
    }

    private static String describe(Throwable error) {
        return error.getClass().getSimpleName() + (error.getMessage() == null ? "" : ": " + error.getMessage());
    }
}
