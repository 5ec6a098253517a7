package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.rule.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * How one family came out.
 *
 * @param unselected how many of the subject's rules in it were left out by a filter
 */
record FamilyVerdict(Family family, List<Finding> findings, int unselected) {
    /** Worst first. {@code toString()} is the wording in reports. */
    enum Verdict {
        BROKEN,
        UNDECIDED,
        KNOWN_BROKEN,
        HOLDS_WITH_WARNINGS,
        HOLDS,
        NOT_CHECKED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    Verdict verdict() {
        if (count(Status.FAILED) > 0) {
            return Verdict.BROKEN;
        }
        if (findings.stream().anyMatch(Finding::isUndecided)) {
            return Verdict.UNDECIDED;
        }
        if (count(Status.KNOWN) > 0) {
            return Verdict.KNOWN_BROKEN;
        }
        if (count(Status.WARNED) > 0) {
            return Verdict.HOLDS_WITH_WARNINGS;
        }
        return count(Status.PASSED) > 0 ? Verdict.HOLDS : Verdict.NOT_CHECKED;
    }

    long count(Status status) {
        return findings.stream().filter(finding -> finding.status() == status).count();
    }

    /** As in "12 passed, 1 failed, 2 not applicable". */
    String tally() {
        var parts = new ArrayList<String>();
        for (Status status : Status.values()) {
            if (count(status) > 0) {
                parts.add(count(status) + " " + status.toString().replace('-', ' '));
            }
        }
        if (unselected > 0) {
            parts.add(unselected + " not selected");
        }
        return parts.isEmpty() ? "no rule for this subject" : String.join(", ", parts);
    }
}
