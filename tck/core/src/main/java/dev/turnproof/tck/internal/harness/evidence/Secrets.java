package dev.turnproof.tck.internal.harness.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Keeps passwords out of everything that the kit prints. */
public final class Secrets {
    private static final String HIDDEN = "***";
    private static final Pattern SECRET_NAME = Pattern.compile("(?i)password|passwd|secret|token|api.?key");
    private static final Pattern SECRET_VARIABLE = Pattern.compile("(?i)(" + SECRET_NAME.pattern() + ")$");
    private static final String LEAD = "(?:password|passwd|pwd|secret|token|api.?key)=|--(?:password|token|api-key) ";
    private static final Pattern IN_TEXT = Pattern.compile(
            "(?i)(?<=[?&][\\w.-]{0,32}(?:" + LEAD + "))[^&\\s]*[^&\\s\"']" + "|(?<=" + LEAD + ")[^&;\\s\"']+"
                    + "|(?<=(?:" + LEAD + ")')[^'\\n]+(?=')|(?<=(?:" + LEAD + ")\")[^\"\\n]+(?=\")"
                    + "|(?<=://[^\\s:/@]{0,64}:)[^\\s/@]+(?=@)");
    /** Replacing a shorter value wherever it occurs would garble the text and give the value away. */
    private static final int SHORTEST = 4;

    private final List<String> values = new ArrayList<>();

    /** Learns the values of properties named like a password, and the passwords inside the other values. */
    public Secrets(Map<String, String> properties) {
        properties.forEach((name, value) -> {
            if (SECRET_NAME.matcher(name).find()) {
                values.add(value);
            }
            IN_TEXT.matcher(value).results().forEach(found -> values.add(found.group()));
        });
        values.removeIf(value -> value.length() < SHORTEST);
        values.sort(Comparator.comparingInt(String::length).reversed());
    }

    /** Learns the passwords in a URL or a command, and those that an adapter inherits and might log. */
    public static Secrets ofEnvironmentAnd(String subject) {
        var properties = new HashMap<>(System.getenv());
        // A short one, such as "test", would also be found in ordinary words.
        properties
                .entrySet()
                .removeIf(variable -> variable.getValue().length() < 2 * SHORTEST
                        || !SECRET_VARIABLE.matcher(variable.getKey()).find());
        properties.put("subject", subject);
        return new Secrets(properties);
    }

    /** Hides only what stands in the text as a password, and escapes invisible characters. */
    public static String printable(String text) {
        return Show.visible(new Secrets(Map.of()).hide(text));
    }

    public String hide(String text) {
        // The pattern looks behind at every character, which is slow on the many texts that cannot match.
        boolean mayMatch = text.contains("=") || text.contains("--") || text.contains("://");
        String hidden = mayMatch ? IN_TEXT.matcher(text).replaceAll(HIDDEN) : text;
        for (String value : values) {
            hidden = hidden.replace(value, HIDDEN);
        }
        return hidden;
    }
}
