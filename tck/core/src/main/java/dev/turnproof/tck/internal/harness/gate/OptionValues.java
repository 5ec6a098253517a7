package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Spelling;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.Rule;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the values of options as people type them. */
final class OptionValues {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?)\\s*(ms|s|sec|m|min|h|)");
    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(1);

    private final Function<String, Optional<String>> source;

    OptionValues(Function<String, Optional<String>> source) {
        this.source = source;
    }

    <T> Optional<T> read(String name, Function<String, T> parse) {
        return source.apply(name)
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .map(text -> {
                    try {
                        return parse.apply(text);
                    } catch (IllegalArgumentException e) {
                        throw new CannotRunException(
                                "The option " + name + " cannot be " + Show.text(text) + ". " + e.getMessage());
                    }
                });
    }

    static List<String> list(String text) {
        List<String> items = Arrays.stream(text.split("[,\\s]+"))
                .filter(item -> !item.isEmpty())
                .toList();
        if (items.isEmpty()) {
            throw new IllegalArgumentException("Give names, separated by commas.");
        }
        return items;
    }

    static Set<Family> families(String text) {
        return list(text).stream().map(name -> choice(name, Family.values())).collect(Collectors.toUnmodifiableSet());
    }

    static Effort effort(String text) {
        return choice(text, Effort.values());
    }

    private static <T> T choice(String text, T[] choices) {
        List<String> names = Arrays.stream(choices).map(String::valueOf).toList();
        int index = names.indexOf(text.toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new IllegalArgumentException(
                    Spelling.suggest(text, names) + "Choose from " + String.join(", ", names) + ".");
        }
        return choices[index];
    }

    static long seed(String text) {
        if (text.equalsIgnoreCase("random")) {
            // Short enough to type, and exact in every reader of JSON.
            return new SecureRandom().nextInt(1_000_000_000);
        }
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("Give a whole number, or random.", e);
        }
    }

    static Duration duration(String text) {
        Duration duration;
        try {
            Matcher plain = DURATION.matcher(text.toLowerCase(Locale.ROOT));
            duration = plain.matches()
                    ? Duration.ofMillis(Math.round(Double.parseDouble(plain.group(1)) * millisIn(plain.group(2))))
                    : Duration.parse(text);
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException("Give a duration such as 500ms, 30s or 2m.", e);
        }
        if (duration.compareTo(LONGEST_TIMEOUT) > 0 || duration.compareTo(Duration.ofMillis(1)) < 0) {
            throw new IllegalArgumentException("Give a duration from 1ms to 24h.");
        }
        return duration;
    }

    private static int millisIn(String unit) {
        return switch (unit) {
            case "ms" -> 1;
            case "m", "min" -> 60_000;
            case "h" -> 3_600_000;
            default -> 1_000;
        };
    }

    static boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw new IllegalArgumentException("Give true or false.");
        };
    }

    static int ruleset(String text) {
        if (!text.matches("[1-9]\\d{0,8}") || Integer.parseInt(text) > Rule.LATEST_RULESET) {
            throw new IllegalArgumentException(
                    "Rule sets count from 1, and this kit's newest is " + Rule.LATEST_RULESET + ".");
        }
        return Integer.parseInt(text);
    }
}
