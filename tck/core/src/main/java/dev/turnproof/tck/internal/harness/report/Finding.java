package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.EvidenceText;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Signature;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.rule.Family;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One defect, however many rules tripped on it.
 *
 * @param name its family and a number, such as {@code artifacts-1}, which also names its file
 * @param result that of the rule which found it
 * @param blocked those of the other rules that tripped on it
 * @param excuse the baseline's reason, or empty
 * @param repeat how to see it again in the tool that is running
 */
public record Finding(String name, RuleResult result, List<RuleResult> blocked, String excuse, String repeat) {
    /** The promise that was measured to break, and without a diagnosis that of the rule. */
    public static Family familyOf(RuleResult result) {
        return result.evidence()
                .diagnosis()
                .map(Diagnosis::family)
                .orElse(result.rule().family());
    }

    public Family family() {
        return familyOf(result);
    }

    /** Its own family first. */
    public List<Family> families() {
        return Stream.concat(Stream.of(result), furtherBreaches().stream())
                .map(Finding::familyOf)
                .toList();
    }

    /**
     * For each further family, a rule of that family whose shrunk case breaks it and is not accounted for by this case.
     * That it is the same defect is only presumed, but that its promise is broken was measured.
     */
    private List<RuleResult> furtherBreaches() {
        var seen = EnumSet.of(family());
        return blocked.stream()
                .filter(other -> other.status() == status()
                        && familyOf(other) == other.rule().family())
                .filter(other -> other.evidence()
                        .diagnosis()
                        .filter(this::leavesUnexplained)
                        .isPresent())
                .filter(other -> seen.add(familyOf(other)))
                .toList();
    }

    private boolean leavesUnexplained(Diagnosis other) {
        // Without a saved case, no experiment has shown that the failure needs what gave it its family.
        return !Signature.isUnshrunk(other.signature())
                && !other.savedCase().fields().isEmpty()
                && diagnosis()
                        .filter(own -> !Signature.explains(own.signature(), other.signature()))
                        .isPresent();
    }

    public Status status() {
        return result.status();
    }

    public Optional<Diagnosis> diagnosis() {
        return result.evidence().diagnosis();
    }

    List<String> needs() {
        return diagnosis().map(Diagnosis::needs).orElse(List.of());
    }

    /** The finder's first. */
    List<String> ruleIds() {
        return Stream.concat(Stream.of(result), blocked.stream())
                .map(one -> one.rule().id())
                .distinct()
                .toList();
    }

    /** The case as it is shown: a step that is repeated stands once, with its count. */
    Evidence shownCase() {
        List<Step> steps = result.evidence().steps();
        var shown = new ArrayList<Step>();
        int from = 0;
        for (int to = 1; to <= steps.size(); to++) {
            Step step = steps.get(from);
            if (to == steps.size() || !steps.get(to).equals(step)) {
                String times = to - from == 1 ? "" : " (" + Show.count(to - from, "time") + ")";
                shown.add(new Step(step.actor(), step.call() + times, step.observed(), step.expected()));
                from = to;
            }
        }
        return result.evidence().withSteps(shown);
    }

    /** What is wrong, as a clause. */
    public String summary() {
        return diagnosis()
                .map(Diagnosis::summary)
                .orElseGet(() -> Ruling.headline(result))
                .replaceAll("\\.$", "");
    }

    /** As in "artifacts broken". */
    String label() {
        return family()
                + switch (status()) {
                    case FAILED -> " broken";
                    case KNOWN -> " known broken";
                    default -> " warning";
                };
    }

    /** The sentence that follows the label. Without a diagnosis, the rule is all that names the defect. */
    String sentence() {
        return diagnosis().isPresent()
                ? summary() + "."
                : result.story()
                        .map(story -> "the story \"" + story.title() + "\" does not play out.")
                        .orElse("it does not keep the rule \"" + result.rule().text() + "\"");
    }

    String title() {
        return label() + ": " + sentence();
    }

    String origin() {
        int others = ruleIds().size() - 1;
        return "Found by " + Ruling.nameOf(result) + "."
                + (others == 0
                        ? ""
                        : " It also blocks " + Show.count(others, "rule") + ": "
                                + Report.listed(ruleIds().subList(1, others + 1)) + ".")
                + furtherBreaches().stream().map(Finding::alsoBreaks).collect(Collectors.joining());
    }

    private static String alsoBreaks(RuleResult other) {
        Diagnosis found = other.evidence().diagnosis().orElseThrow();
        return "\nIt breaks " + found.family() + " too, as " + other.rule().id() + " shows: " + found.summary()
                + (found.needs().isEmpty() ? "" : ", given " + String.join("; ", found.needs())) + ".";
    }

    /** The whole story, which ends with how to repeat it. */
    public String message() {
        var notes = new ArrayList<String>();
        if (!needs().isEmpty()) {
            notes.add("Needs: " + String.join("; ", needs()) + ".");
        }
        if (!result.cause().isEmpty()) {
            notes.add("Likely cause: " + result.cause() + ".");
        }
        notes.add(origin());
        if (status() == Status.KNOWN) {
            notes.add("Known: " + excuse);
        }
        notes.add("Repeat: " + repeat);
        Evidence shown = shownCase();
        String text =
                EvidenceText.of(new Evidence(shown.problem().replace("\n", "\n  "), shown.steps(), shown.timeline()));
        return title() + (text.isEmpty() ? "" : "\n\n" + text) + "\n\n" + String.join("\n", notes);
    }
}
