package dev.turnproof.cli.serve;

import java.util.Arrays;
import java.util.regex.Pattern;

/** Tells a generated secret from a name, such as a column's, a tenant's or a variable's. */
final class Randomness {

    private static final Pattern SEPARATORS = Pattern.compile("[-._~+/=]");
    private static final String CAMEL_CASE = "(?:[a-z]{2,}|[A-Z]{2,4})?(?:[A-Z][a-z]{2,})++(?:Id|[A-Z]{1,4})?";
    private static final Pattern WORD = Pattern.compile("[0-9]{0,4}(?:[a-z]*|[A-Z]*|" + CAMEL_CASE + ")[0-9]{0,4}");

    private Randomness() {}

    /** How many characters lie outside words and short numbers. */
    static int characters(String text) {
        return Arrays.stream(SEPARATORS.split(text))
                .filter(part -> !WORD.matcher(part).matches())
                .mapToInt(String::length)
                .sum();
    }
}
