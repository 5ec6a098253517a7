package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.check.StoryTitle;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a gate accepts, each with a reason. A line that starts with {@code #} is a comment. */
final class Baseline {
    static final Baseline EMPTY = new Baseline(List.of(), List.of());

    /** Version 1 has only lines for whole rules, which mean the same here. */
    private static final int VERSION = 2;

    private static final String HEADER = "# Turnproof baseline, version ";
    private static final Pattern VERSION_LINE = Pattern.compile("(?i)\\h*" + HEADER + "(\\d+).*");

    private final List<String> lines;
    private final List<BaselineEntry> entries;

    private Baseline(List<String> lines, List<BaselineEntry> entries) {
        this.lines = lines;
        this.entries = entries;
    }

    /** @throws CannotRunException if the file cannot be read, or a line is not an entry with a reason */
    static Baseline read(Path file, Collection<RuleInfo> ofSubject) {
        List<String> lines = TextFile.lines("baseline", file, "The option write-baseline makes one.");
        var entries = new ArrayList<BaselineEntry>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).replaceAll("^\\h+", "").strip();
            Matcher version = VERSION_LINE.matcher(line);
            if (version.matches() && !version.group(1).matches("[1-" + VERSION + "]")) {
                throw new CannotRunException(where(i, file) + " says version " + version.group(1)
                        + ", and this kit reads up to version " + VERSION + ".");
            }
            if (!line.isEmpty() && !line.startsWith("#")) {
                entries.add(BaselineEntry.parse(i, line, where(i, file), ofSubject));
            }
        }
        return new Baseline(lines, entries);
    }

    /** The same for a baseline that is to accept anything, so that somebody must have given each reason. */
    static Baseline readExplained(Path file, Collection<RuleInfo> ofSubject) {
        Baseline baseline = read(file, ofSubject);
        baseline.entries.stream()
                .filter(BaselineEntry::isPlaceholder)
                .findFirst()
                .ifPresent(entry -> {
                    throw new CannotRunException(
                            where(entry.line(), file) + " still has a placeholder for its reason. Replace \""
                                    + BaselineEntry.PLACEHOLDER + "\" with why " + entry.name() + " is accepted.");
                });
        return baseline;
    }

    private static String where(int line, Path file) {
        return "Line " + (line + 1) + " of the baseline " + file;
    }

    Set<Family> families() {
        return entries.stream()
                .flatMap(entry -> Family.named(entry.name()).stream())
                .collect(Collectors.toSet());
    }

    /** @param all the check's results, among them this one */
    List<BaselineEntry> accepting(RuleResult result, List<RuleResult> all) {
        return entries.stream()
                .filter(entry -> entry.isFindingOf(result)
                        || entry.isStoryOf(result)
                        || isOfAnOlderRule(entry, result, all)
                        || (entry.kind() == BaselineEntry.Kind.RULE
                                && entry.names(result)
                                && isMeantByItsRule(result, all)))
                .toList();
    }

    /** A line for a whole rule also accepts its defect in newer rules, which its author could not have listed. */
    private static boolean isOfAnOlderRule(BaselineEntry entry, RuleResult result, List<RuleResult> all) {
        return entry.kind() == BaselineEntry.Kind.RULE
                && Defect.signature(result).isPresent()
                && all.stream()
                        .filter(other -> entry.names(other)
                                && other.rule().since() < result.rule().since())
                        .anyMatch(other -> Defect.haveOneSignature(other, result));
    }

    /**
     * A line for a whole rule stands for the kit's stories. It stands for one of the user's only if no other failure can
     * have been the reason for it.
     */
    private static boolean isMeantByItsRule(RuleResult result, List<RuleResult> all) {
        if (!isUsersStory(result)) {
            return true;
        }
        List<RuleResult> broken =
                ofRule(result, all).filter(RuleResult::isBroken).toList();
        return !broken.isEmpty()
                && broken.get(0).story().equals(result.story())
                && broken.stream().allMatch(Baseline::isUsersStory);
    }

    private static boolean isUsersStory(RuleResult result) {
        return result.story().filter(StoryTitle::usersOwn).isPresent();
    }

    private static Stream<RuleResult> ofRule(RuleResult result, List<RuleResult> all) {
        return all.stream()
                .filter(other -> other.rule().id().equals(result.rule().id()));
    }

    /**
     * The entries that this pass shows to be needless. A rule that depends on timing may pass by luck.
     *
     * @param complete whether no further rule will run, which might yet meet a listed finding
     */
    List<BaselineEntry> staleBy(RuleResult result, List<RuleResult> all, boolean complete) {
        if (result.status() != Status.PASSED || result.rule().dependsOnTiming()) {
            return List.of();
        }
        return entries.stream()
                .filter(entry -> entry.names(result))
                .filter(entry -> switch (entry.kind()) {
                    case STORY -> entry.isStoryOf(result);
                    case RULE -> speaksForItsRule(result, all);
                    case FINDING ->
                        complete
                                && speaksForItsRule(result, all)
                                && all.stream().noneMatch(entry::isFindingOf);
                    case FAMILY -> false;
                })
                .toList();
    }

    private static boolean speaksForItsRule(RuleResult result, List<RuleResult> all) {
        return RuleResult.weightiest(ofRule(result, all).toList()).equals(result);
    }

    List<BaselineEntry> ofFamilies(List<Family> families) {
        return entries.stream()
                .filter(entry ->
                        Family.named(entry.name()).filter(families::contains).isPresent())
                .toList();
    }

    /** This file's text in the newest version, with some lines less and some more. */
    String text(List<BaselineEntry> removed, List<String> added) {
        Set<Integer> gone = removed.stream().map(BaselineEntry::line).collect(Collectors.toSet());
        Stream<String> kept = lines.isEmpty()
                ? Stream.of(HEADER + VERSION, "# On each line: what is accepted, and why.")
                : IntStream.range(0, lines.size())
                        .filter(i -> !gone.contains(i))
                        .mapToObj(i -> VERSION_LINE.matcher(lines.get(i)).matches() ? HEADER + VERSION : lines.get(i));
        return Stream.concat(kept, added.stream()).map(line -> line + "\n").collect(Collectors.joining());
    }
}
