package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.check.StoryTitle;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The result of a rule, or of one of its stories, as the gate sees it.
 *
 * @param finding the one that it found or is blocked by
 * @param excuse the baseline's reason, or empty
 * @param isStale whether the baseline expects a failure that is gone
 * @param repeat how to run this rule again in the tool that is running
 */
public record Ruling(RuleResult result, Optional<Finding> finding, String excuse, boolean isStale, String repeat) {
    static final Comparator<Ruling> WEIGHTIEST_FIRST =
            Comparator.comparing(Ruling::status, Status.WEIGHTIEST_FIRST).thenComparing(ruling -> !ruling.isStale());

    /** The one that speaks for a rule with several stories. */
    public static Ruling weightiest(List<Ruling> ofOneRule) {
        return ofOneRule.stream().min(WEIGHTIEST_FIRST).orElseThrow();
    }

    public RuleInfo rule() {
        return result.rule();
    }

    public Status status() {
        return result.status();
    }

    public String name() {
        return nameOf(result);
    }

    static String nameOf(RuleResult result) {
        return result.rule().id()
                + result.story().map(story -> " \"" + story.title() + "\"").orElse("");
    }

    /** The rule's promise, or the story's title. */
    String text() {
        return result.story().map(StoryTitle::title).orElse(rule().text());
    }

    public boolean isUsersStory() {
        return result.story().filter(StoryTitle::usersOwn).isPresent();
    }

    /** Whether the rule came to a verdict on the subject. */
    boolean isChecked() {
        return status() == Status.PASSED || result.isBroken();
    }

    /** Whether the rule applies, or may, and still has no verdict. */
    boolean isUndecided() {
        return status() == Status.INCONCLUSIVE || status() == Status.NOT_RUN;
    }

    /** Whether a finding kept it from trying its own family's promise. */
    boolean isDiverted() {
        return status() == Status.BLOCKED
                || finding.filter(found -> found.family() != rule().family()).isPresent();
    }

    /** The status, except that a pass which the baseline does not expect is "stale". */
    String label() {
        return isStale ? "stale" : status().toString();
    }

    /** The whole story, which for a failure ends with how to repeat it. */
    public String message() {
        if (isStale) {
            return name() + " passes, so its baseline entry is stale. Remove the entry: " + excuse;
        }
        if (finding.isPresent()) {
            Finding found = finding.get();
            return status() == Status.BLOCKED
                    ? "Blocked by what " + nameOf(found.result()) + " found. " + found.title()
                    : found.message();
        }
        return status() == Status.INCONCLUSIVE
                ? name() + " could not be decided: " + rule().text() + "\n\n" + result.message() + "\n\nRepeat: "
                        + repeat
                : result.message();
    }

    /** Why it did not pass, in one line. */
    public String headline() {
        if (status() == Status.BLOCKED) {
            return message();
        }
        return finding.map(Finding::summary).orElseGet(() -> headline(result));
    }

    static String headline(RuleResult result) {
        Evidence evidence = result.evidence();
        return evidence.problem()
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .findFirst()
                .or(() -> evidence.steps().stream()
                        .filter(step -> step.expected() != null)
                        .map(step -> step.call() + " gave " + step.observed() + ", expected: " + step.expected())
                        .findFirst())
                .orElse(result.rule().text())
                .replace('\n', ' ');
    }
}
