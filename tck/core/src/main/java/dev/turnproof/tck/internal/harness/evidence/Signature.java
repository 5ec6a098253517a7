package dev.turnproof.tck.internal.harness.evidence;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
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
 * @param using variants and counts of calls that it needs, such as a filter
 * @param with content that it needs, such as an emoji, which may show on any call
 */
public record Signature(
        String area,
        String verb,
        MismatchKind mismatch,
        Set<String> after,
        Set<String> when,
        Set<String> using,
        Set<String> with) {
    /** Among the circumstances: the case depends on luck. */
    public static final String TIMING = "timing";
    /** Among the circumstances: the case was not shrunk to the end, and may need less than is listed. */
    public static final String UNSHRUNK = "not shrunk";

    private static final Pattern FORM = Pattern.compile(
            "(.+?) on (.+?) of (.+?)(?: / after (.+?))?(?: / when (.+?))?(?: / using (.+?))?(?: / with (.+))?");
    private static final String AND = " + ";

    /** Unrelated defects have these needs in common, so they account only for failures by the same route. */
    private static final Set<String> VAGUE = Set.of(
            "a large record",
            "a long list",
            "many fields",
            "a neighbour",
            "particular ids",
            "a particular key",
            "a particular text");

    public Signature {
        after = Collections.unmodifiableSet(new TreeSet<>(after));
        when = Collections.unmodifiableSet(new TreeSet<>(when));
        using = Collections.unmodifiableSet(new TreeSet<>(using));
        with = Collections.unmodifiableSet(new TreeSet<>(with));
    }

    /** Whether a defect that is known by the first signature accounts for the second. Other text matches only itself. */
    public static boolean explains(String known, String met) {
        return holds(known, met, Signature::explains);
    }

    /** Whether they are best reported as one finding. This is looser, and so never excuses a failure. */
    static boolean areOneDefect(String one, String other, boolean sameFamily, boolean sameSummary) {
        BiPredicate<Signature, Signature> joins = (a, b) -> a.explains(b)
                || new Resemblance(a, b, sameFamily).holds()
                || new TurnResemblance(a, b, sameFamily, sameSummary).holds();
        return holds(one, other, joins) || holds(other, one, joins);
    }

    /** Whether a case holds all that a known defect needs, and goes wrong on the same kind of call in the same way. */
    public static boolean liesIn(String known, String surveyed) {
        return holds(
                known,
                surveyed,
                (a, b) -> !a.when.contains(UNSHRUNK)
                        && a.area.equals(b.area)
                        && a.verb.equals(b.verb)
                        && a.goesWrongLike(b)
                        && b.after.containsAll(a.after)
                        && b.hasNeedsOf(a));
    }

    public static boolean isUnshrunk(String signature) {
        return parse(signature).filter(parsed -> parsed.when.contains(UNSHRUNK)).isPresent();
    }

    private static boolean holds(String one, String other, BiPredicate<Signature, Signature> relation) {
        return one.equals(other)
                || parse(one)
                        .flatMap(a -> parse(other).filter(b -> relation.test(a, b)))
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
                        split(parts.group(6)),
                        split(parts.group(7))));
    }

    private static Set<String> split(@Nullable String list) {
        return list == null ? Set.of() : Set.copyOf(List.of(list.split(Pattern.quote(AND))));
    }

    /** Whether the other's case holds all that this one needs, and goes wrong in a way that this one accounts for. */
    private boolean explains(Signature other) {
        if (!other.hasNeedsOf(this)) {
            return false;
        }
        boolean sameArea = area.equals(other.area);
        if (!with.isEmpty()) {
            // Refusing some content with an error does not account for spoiling or leaking it.
            return mismatch == MismatchKind.ERROR
                    ? other.mismatch == MismatchKind.ERROR
                    : other.mismatch != MismatchKind.ERROR && (!VAGUE.containsAll(with) || leadsTo(other));
        }
        // A case that was shown to need some content is more than this defect, which needs none.
        boolean asPlain = other.with.isEmpty() || other.when.contains(UNSHRUNK);
        if (!when.isEmpty()) {
            return asPlain && (sameArea || (mismatch == other.mismatch && !isTimed()));
        }
        if (!using.isEmpty() || other.when.contains(UNSHRUNK)) {
            return asPlain && sameArea;
        }
        if (after.isEmpty()
                && mismatch == other.mismatch
                && (mismatch == MismatchKind.ERROR || mismatch == MismatchKind.WRONGLY_REFUSED)) {
            // A subject that fails a first plain call fails every kind of them, or none that would teach more.
            return asPlain && (sameArea || other.after.isEmpty());
        }
        boolean needsMore = !after.isEmpty() && !other.when.isEmpty() && !other.isTimed();
        return !needsMore && showsIn(other);
    }

    /** For a defect that needs nothing but its calls: whether the other's case makes them, and to a like effect. */
    boolean showsIn(Signature other) {
        // A record that reads as wrongly there, gone or numbered also leads to wrong lists and refusals.
        boolean follows = verb.equals("read")
                && (mismatch == MismatchKind.MISSING
                        || mismatch == MismatchKind.SURPLUS
                        || mismatch == MismatchKind.WRONG_REVISION);
        return area.equals(other.area)
                && other.after.containsAll(after)
                && (follows || (goesWrongLike(other) && other.with.isEmpty()));
    }

    /** A record that reads wrongly may make any call go wrong, and any other call only its own kind. */
    private boolean leadsTo(Signature other) {
        return area.equals(other.area)
                && (verb.equals("read") || verb.equals(other.verb))
                && other.after.containsAll(after);
    }

    private boolean hasNeedsOf(Signature other) {
        return when.containsAll(other.when) && using.containsAll(other.using) && with.containsAll(other.with);
    }

    boolean goesWrongLike(Signature other) {
        boolean ofContent = mismatch.isOfContent() && other.mismatch.isOfContent();
        return verb.equals(other.verb)
                ? mismatch == other.mismatch || ofContent
                : mismatch == other.mismatch && ofContent;
    }

    boolean isTimed() {
        return when.contains(TIMING);
    }

    @Override
    public String toString() {
        return mismatch + " on " + verb + " of " + area + part("after", after) + part("when", when)
                + part("using", using) + part("with", with);
    }

    private static String part(String name, Set<String> items) {
        return items.isEmpty() ? "" : " / " + name + " " + String.join(AND, items);
    }
}
