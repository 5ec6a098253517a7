package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How one family came out. It is broken only by a finding of its own, and holds only if its whole promise was tried.
 *
 * @param rulings those of its rules and their stories
 * @param findings those that belong to it, whichever rule met them
 * @param unselected the subject's rules in it that a filter left out
 * @param backendSpared whether the subject's data is with a backend that was never killed
 * @param ofAServer whether the subject is reached over HTTP
 */
record FamilyVerdict(
        Family family,
        List<Ruling> rulings,
        List<Finding> findings,
        List<RuleInfo> unselected,
        boolean backendSpared,
        boolean ofAServer) {
    /** Worst first. {@code toString()} is the wording in reports. */
    enum Verdict {
        BROKEN,
        UNDECIDED,
        KNOWN_BROKEN,
        NOT_CHECKED,
        PARTLY_CHECKED,
        HOLDS_WITH_WARNINGS,
        HOLDS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    Verdict verdict() {
        if (hasFinding(Status.FAILED)) {
            return Verdict.BROKEN;
        }
        if (rulings.stream().anyMatch(Ruling::isUndecided)) {
            return Verdict.UNDECIDED;
        }
        if (hasFinding(Status.KNOWN)) {
            return Verdict.KNOWN_BROKEN;
        }
        if (!wasTried()) {
            return Verdict.NOT_CHECKED;
        }
        if (!omissions().isEmpty()) {
            return Verdict.PARTLY_CHECKED;
        }
        return hasFinding(Status.WARNED) ? Verdict.HOLDS_WITH_WARNINGS : Verdict.HOLDS;
    }

    private boolean hasFinding(Status status) {
        return findings.stream().anyMatch(finding -> finding.status() == status);
    }

    /** Rules that pass beside the promise, when no part of it applies, are no trial of it. */
    boolean wasTried() {
        List<PromisePart> parts = parts();
        return !findings.isEmpty()
                || (rulings.stream().anyMatch(ruling -> ruling.isChecked() && !ruling.isDiverted())
                        && (parts.isEmpty() || !parts.stream().allMatch(this::isOutOfReach)));
    }

    private List<PromisePart> parts() {
        return PromisePart.of(family)
                .filter(part -> witnesses(part).findAny().isPresent() || hasUnselectedWitness(part))
                .toList();
    }

    private Stream<Ruling> witnesses(PromisePart part) {
        return rulings.stream()
                .filter(ruling -> part.witnesses().contains(ruling.rule().id()));
    }

    private boolean hasUnselectedWitness(PromisePart part) {
        return unselected.stream().anyMatch(rule -> part.witnesses().contains(rule.id()));
    }

    private boolean isOutOfReach(PromisePart part) {
        return !hasUnselectedWitness(part)
                && witnesses(part).allMatch(ruling -> ruling.status() == Status.NOT_APPLICABLE);
    }

    private List<Omission> omissions() {
        var all = new ArrayList<Omission>();
        parts().stream()
                .filter(this::isOutOfReach)
                .map(part -> part.omission(ofAServer))
                .forEach(all::add);
        if (sparesBackend()) {
            all.add(Omission.BACKEND);
        }
        rulings.stream()
                .filter(Ruling::isChecked)
                .flatMap(ruling -> ruling.result().footing().standInsFor(family).stream())
                .distinct()
                .forEach(port -> all.add(
                        new Omission("turns ran on the kit's stand-in for the " + port + " port", "Offer that port")));
        rulings.stream()
                .filter(ruling -> ruling.isUsersStory() && ruling.status() == Status.NOT_APPLICABLE)
                .forEach(story -> all.add(new Omission(
                        "your story \"" + story.text() + "\" was not played: " + story.headline(),
                        "Run it on a subject that has what it needs")));
        List<String> finders = rulings.stream()
                .filter(Ruling::isDiverted)
                .flatMap(ruling -> ruling.finding().stream())
                .map(finding -> finding.result().rule().id())
                .distinct()
                .toList();
        if (!finders.isEmpty()) {
            all.add(new Omission("rules tripped on what " + Report.listed(finders) + " found", "Mend that first"));
        }
        if (!unselected.isEmpty() && !rulings.isEmpty()) {
            all.add(new Omission("a filter left rules out", "Select the whole family"));
        }
        return all;
    }

    boolean sparesBackend() {
        return backendSpared && family == Family.DURABILITY && wasTried();
    }

    /** For a family that is partly checked or not checked: what was not tried, and how to get it tried. */
    String missing() {
        if (verdict() != Verdict.PARTLY_CHECKED && verdict() != Verdict.NOT_CHECKED) {
            return "";
        }
        if (!omissions().isEmpty()) {
            return omissions().stream().map(Omission::toString).collect(Collectors.joining(" "));
        }
        return rulings.stream()
                .findFirst()
                .map(ruling -> "No rule applies: " + ruling.headline() + ".")
                .orElse("");
    }

    /** As in "12 passed, 1 failed, 2 not applicable". Each story counts. */
    String tally() {
        var counts = new LinkedHashMap<String, Integer>();
        rulings.stream()
                .sorted(Comparator.comparing(Ruling::status))
                .forEach(ruling -> counts.merge(tallied(ruling), 1, Integer::sum));
        if (!unselected.isEmpty()) {
            counts.put("not selected", unselected.size());
        }
        var parts = new ArrayList<String>();
        if (!findings.isEmpty()) {
            parts.add(Show.count(findings.size(), "finding"));
        }
        counts.forEach((label, count) -> parts.add(count + " " + label));
        return parts.isEmpty() ? "no rule for this subject" : String.join(", ", parts);
    }

    private static String tallied(Ruling ruling) {
        String status = ruling.status().toString().replace('-', ' ');
        return ruling.isChecked() && ruling.isDiverted()
                ? status + " for " + ruling.finding().orElseThrow().family()
                : status;
    }
}
