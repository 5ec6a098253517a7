package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.report.Finding;
import dev.turnproof.tck.rule.RuleInfo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Known failures: on each line a rule id and a reason. A line that starts with {@code #} is a comment. */
final class Baseline {
    static final Baseline EMPTY = new Baseline(List.of(), Map.of());

    private static final int VERSION = 1;
    private static final String HEADER = "# Turnproof baseline, version ";
    private static final Pattern VERSION_LINE = Pattern.compile("(?i)" + HEADER + "(\\d+).*");
    private static final String SEPARATORS = "[\\h:;,=#\\-\u2013\u2014]";
    private static final Pattern ENTRY = Pattern.compile("([^\\h:;,=#]+)" + SEPARATORS + "*(.*)", Pattern.DOTALL);

    private record Entry(int line, String reason) {}

    private final List<String> lines;
    private final Map<String, List<Entry>> entries;

    private Baseline(List<String> lines, Map<String, List<Entry>> entries) {
        this.lines = lines;
        this.entries = entries;
    }

    /** @throws CannotRunException if the file cannot be read, or a line is not a rule id with a reason */
    static Baseline read(Path file, Collection<RuleInfo> ofSubject) {
        List<String> lines = TextFile.lines("baseline", file, "The option write-baseline makes one.");
        var entries = new HashMap<String, List<Entry>>();
        for (int i = 0; i < lines.size(); i++) {
            String where = "Line " + (i + 1) + " of the baseline " + file;
            String line = lines.get(i).replaceAll("^\\h+", "").strip();
            Matcher version = VERSION_LINE.matcher(line);
            if (version.matches() && !version.group(1).equals(String.valueOf(VERSION))) {
                throw new CannotRunException(
                        where + " says version " + version.group(1) + ", and this kit reads version " + VERSION + ".");
            }
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            Matcher entry = ENTRY.matcher(line);
            String id = entry.matches() ? entry.group(1) : line;
            KnownRules.require(id, ofSubject, where, List.of());
            if (entry.group(2).isBlank()) {
                throw new CannotRunException(
                        where + " gives no reason. After " + id + ", say why its failure is accepted.");
            }
            entries.computeIfAbsent(id.toUpperCase(Locale.ROOT), key -> new ArrayList<>())
                    .add(new Entry(i, entry.group(2)));
        }
        return new Baseline(lines, entries);
    }

    /** Empty if the rule is not listed. */
    String reason(RuleInfo rule) {
        return entriesOf(rule).stream().map(Entry::reason).distinct().collect(Collectors.joining("; "));
    }

    private List<Entry> entriesOf(RuleInfo rule) {
        return entries.getOrDefault(rule.id().toUpperCase(Locale.ROOT), List.of());
    }

    /** This file's text less its stale entries and plus the new failures. Comments, reasons and unchecked rules stay. */
    String updatedBy(List<Finding> findings) {
        var stale = new HashSet<Integer>();
        var added = new ArrayList<String>();
        for (Finding finding : findings) {
            List<Entry> listed = entriesOf(finding.rule());
            if (finding.status() == Status.PASSED && !finding.rule().dependsOnTiming()) {
                listed.forEach(entry -> stale.add(entry.line()));
            } else if (listed.isEmpty() && (finding.status() == Status.FAILED || finding.status() == Status.KNOWN)) {
                String reason =
                        finding.excuse().isEmpty() ? "Not yet explained: " + finding.headline() : finding.excuse();
                added.add(finding.rule().id() + "  " + reason);
            }
        }
        Stream<String> kept = lines.isEmpty()
                ? Stream.of(HEADER + VERSION, "# On each line: a rule id, and why its failure is accepted.")
                : IntStream.range(0, lines.size())
                        .filter(i -> !stale.contains(i))
                        .mapToObj(lines::get);
        return Stream.concat(kept, added.stream()).map(line -> line + "\n").collect(Collectors.joining());
    }
}
