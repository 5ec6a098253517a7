package dev.turnproof.tck.internal.harness.evidence;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Finds the name that a typo was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** A question with a space after it, or nothing if no name is close. */
    public static String suggest(String typed, Collection<String> names) {
        String word = bare(typed);
        // A name that was only cut short is as good as met.
        ToIntFunction<String> typos =
                name -> word.length() >= 3 && bare(name).matches(word + "[a-z]+") ? 0 : distance(word, bare(name));
        return names.stream()
                .filter(name -> typos.applyAsInt(name) <= Math.max(2, word.length() / 3))
                .min(Comparator.comparingInt(typos))
                .map(name -> "Did you mean " + name + "? ")
                .orElse("");
    }

    /** Makes "rev2" the same as "REV-02". */
    private static String bare(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "").replaceAll("(?<=[a-z])0+", "");
    }

    private static int distance(String from, String to) {
        int[] costs = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = costs[0];
            costs[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replaced, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[to.length()];
    }
}
