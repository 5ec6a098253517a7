package dev.turnproof.tck.internal.harness.evidence;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What tells one defect from another, whichever rule and seed met it. Baselines hold its {@code toString()}.
 *
 * @param area the part of the subject, such as "sessions"
 * @param verb the kind of call that went wrong
 * @param after the kinds of write that came before it
 * @param when circumstances that it needs, such as a restart
 * @param with content that it needs, such as an emoji, which may show on any call
 */
public record Signature(
        String area, String verb, MismatchKind mismatch, Set<String> after, Set<String> when, Set<String> with) {
    private static final Pattern FORM =
            Pattern.compile("(.+?) on (.+?) of (.+?)(?: / after (.+?))?(?: / when (.+?))?(?: / with (.+))?");
    private static final String AND = " + ";

    public Signature {
        after = Collections.unmodifiableSet(new TreeSet<>(after));
        when = Collections.unmodifiableSet(new TreeSet<>(when));
        with = Collections.unmodifiableSet(new TreeSet<>(with));
    }

    /** Whether two signatures, as text, are of one defect. Text of another form matches only itself. */
    public static boolean areOneDefect(String one, String other) {
        return explains(one, other) || explains(other, one);
    }

    /** Whether a defect that is known by the first signature accounts for a failure with the second. */
    public static boolean explains(String known, String met) {
        return known.equals(met)
                || parse(known)
                        .flatMap(defect -> parse(met).filter(defect::explains))
                        .isPresent();
    }

    private static Optional<Signature> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return Arrays.stream(MismatchKind.values())
                .filter(kind -> parts.matches() && kind.toString().equals(parts.group(1)))
                .findFirst()
                .map(kind -> new Signature(
                        parts.group(3),
                        parts.group(2),
                        kind,
                        split(parts.group(4)),
                        split(parts.group(5)),
                        split(parts.group(6))));
    }

    private static Set<String> split(@Nullable String list) {
        return list == null ? Set.of() : Set.copyOf(List.of(list.split(Pattern.quote(AND))));
    }

    /** Whether the other's case holds all that this one needs, and goes wrong in a way that this one accounts for. */
    private boolean explains(Signature other) {
        if (!other.when.containsAll(when) || !other.with.containsAll(with)) {
            return false;
        }
        if (!with.isEmpty()) {
            return true;
        }
        if (!when.isEmpty()) {
            return area.equals(other.area) || mismatch == other.mismatch;
        }
        boolean alike = verb.equals(other.verb)
                ? mismatch == other.mismatch || (mismatch.isOfContent() && other.mismatch.isOfContent())
                : mismatch == other.mismatch && mismatch.isOfContent();
        // A record that is wrongly there or gone also leads to wrong refusals.
        boolean follows = verb.equals("read") && (mismatch == MismatchKind.MISSING || mismatch == MismatchKind.SURPLUS);
        return area.equals(other.area)
                && other.after.containsAll(after)
                && (follows || (alike && other.with.isEmpty()));
    }

    @Override
    public String toString() {
        return mismatch + " on " + verb + " of " + area + part("after", after) + part("when", when)
                + part("with", with);
    }

    private static String part(String name, Set<String> items) {
        return items.isEmpty() ? "" : " / " + name + " " + String.join(AND, items);
    }
}
