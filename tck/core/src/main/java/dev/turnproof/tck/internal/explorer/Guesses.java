package dev.turnproof.tck.internal.explorer;

import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.shrink.Need;
import dev.turnproof.tck.internal.explorer.shrink.Shrunk;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Likely causes. Each is tied to a need or a mismatch, so that none can contradict the case that it stands under. */
final class Guesses {
    private static final Map<String, String> BY_NEED = Map.ofEntries(
            Map.entry("U+0000", "a text or jsonb column in PostgreSQL, or a C string"),
            Map.entry("half a surrogate pair", "text that is encoded as UTF-8 without escaping it first"),
            Map.entry("characters beyond U+FFFF", "a three-byte character set such as utf8mb3, or UCS-2"),
            Map.entry("characters beyond ASCII", "a narrow character set, normalisation, or a filter on the text"),
            Map.entry("spaces", "trimming, or a padded CHAR column"),
            Map.entry("line breaks", "a line-based format, or line ends that are normalised"),
            Map.entry("control characters", "a sanitiser, or a delimiter that was thought never to occur"),
            Map.entry("an empty text", "a database that stores it as null, or a test for truthiness"),
            Map.entry("null", "a serialiser that leaves nulls out"),
            Map.entry("a particular number", "a number type or a formatter that is too narrow"),
            Map.entry("deep nesting", "a nesting limit in the database or the JSON library"),
            Map.entry("a field of the caller's own", "a mapping to a fixed schema, or a write that merges fields"),
            Map.entry("a particular time", "a time type with a narrower range or a coarser step"),
            Map.entry(
                    "two sessions with one time",
                    "ties that are not broken by the id's bytes, in the order or in the cursor"),
            Map.entry("ids in other letter case", "a case-insensitive collation or file system"),
            Map.entry("ids with spaces", "trimming, or a collation that pads with spaces"),
            Map.entry("long ids", "a column, index key or file name that is too short, at least after escaping"),
            Map.entry("a neighbour", "a query, a cache or a file name that lacks a part of the key"),
            Map.entry("a large record", "a limit of the backend near that size, or a second path for what is larger"));

    private Guesses() {}

    /** A phrase that follows "Likely cause:", or empty. */
    static String of(Shrunk<?, ?> shrunk) {
        MismatchKind mismatch = shrunk.failure().mismatch().kind();
        Set<String> needs = shrunk.all().map(Need::key).collect(Collectors.toSet());
        boolean failed = mismatch == MismatchKind.ERROR || mismatch == MismatchKind.HANG;
        if (shrunk.failure().dependsOnTiming() || mismatch == MismatchKind.HANG) {
            return ofTiming(needs, mismatch, failed);
        }
        if (!shrunk.suspects().isEmpty()) {
            return "";
        }
        List<String> fitting =
                needs.stream().map(BY_NEED::get).filter(Objects::nonNull).toList();
        if (shrunk.all().anyMatch(need -> need.sort().isOfContent())) {
            return needs.size() == 1 && fitting.size() == 1 ? fitting.get(0) : "";
        }
        return failed || needs.size() != 1 ? "" : ofCircumstance(shrunk, needs);
    }

    private static String ofTiming(Set<String> needs, MismatchKind mismatch, boolean failed) {
        if (needs.contains(Disruption.Kind.KILL.toString())) {
            return failed
                    ? "a lock or a half-written record that the killed process leaves behind"
                    : "a write in several steps, or one that changes its record in place";
        }
        if (needs.contains(Disruption.Kind.STOP_BACKEND.toString())) {
            return failed ? "a call without a timeout, or a connection that is never renewed" : "";
        }
        if (mismatch == MismatchKind.HANG) {
            return "";
        }
        return failed
                ? "a conflict inside the backend that reaches the caller"
                : "a call in several steps, with no lock that all callers share";
    }

    private static String ofCircumstance(Shrunk<?, ?> shrunk, Set<String> needs) {
        if (shrunk.has(Need.Sort.INSTANCES)) {
            return "a cache or a counter in each instance";
        }
        if (needs.contains(Disruption.Kind.RESTART.toString())) {
            return "state that lives only in memory, or is rebuilt differently";
        }
        if (needs.contains(Disruption.Kind.KILL.toString())) {
            return "a write that is acknowledged first and flushed later";
        }
        return needs.contains(Disruption.Kind.POWER_LOSS.toString())
                ? "a file or a directory that is not synced, or is synced too late"
                : "";
    }
}
