package dev.turnproof.selftest.gallery;

import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Signature;
import dev.turnproof.tck.internal.harness.report.Finding;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Puts faulty subjects under every rule of their kind, and counts how well the findings name their one defect. */
record FindingTally(PrintStream out) {
    private static final int MOST_STEPS = 15;

    /** @param due the families of the rules that must catch the fault */
    private record Outcome(Set<Family> due, List<Finding> findings) {
        boolean isOneShortFinding() {
            return findings.size() == 1 && steps(findings.get(0)) <= MOST_STEPS;
        }

        boolean isShrunk() {
            return findings.stream()
                    .flatMap(finding -> finding.diagnosis().stream())
                    .noneMatch(found -> Signature.isUnshrunk(found.signature()));
        }

        List<Family> broken() {
            return findings.stream().flatMap(one -> one.families().stream()).toList();
        }
    }

    /** @return whether each fault that was found has one short finding */
    boolean measure(List<Exhibit> exhibits) {
        List<String> names = exhibits.stream().map(Exhibit::name).distinct().toList();
        var found = new ArrayList<Outcome>();
        for (String name : names) {
            List<Exhibit> same = Gallery.matching(name);
            Fault fault = same.get(0).fault();
            Map<String, String> options =
                    Map.of("timeout", fault.settings().timeout().toMillis() + "ms");
            var outcome = new Outcome(
                    same.stream().map(one -> one.rule().family()).collect(Collectors.toSet()),
                    WholeCheck.of(fault.fixture().get(), rulesFor(same.get(0)), options)
                            .findings());
            out.println(name + "  " + outcome.due() + (outcome.findings().isEmpty() ? "  needs more effort" : ""));
            outcome.findings().forEach(finding -> out.println("    " + describe(finding)));
            if (!outcome.findings().isEmpty()) {
                found.add(outcome);
            }
        }
        out.println("Found at quick effort: " + found.size() + " of " + names.size() + ". Of those:");
        count(found, "have one finding, of at most " + MOST_STEPS + " steps", Outcome::isOneShortFinding);
        count(found, "have only cases that were shrunk to the end", Outcome::isShrunk);
        count(
                found,
                "break the family of a rule that must catch them",
                one -> one.broken().stream().anyMatch(one.due()::contains));
        count(found, "break no other family", one -> one.due().containsAll(one.broken()));
        return found.stream().allMatch(Outcome::isOneShortFinding);
    }

    private void count(List<Outcome> outcomes, String words, Predicate<Outcome> test) {
        out.printf("%5d %s%n", outcomes.stream().filter(test).count(), words);
    }

    /**
     * Whatever the engine trips over on a faulty store is blocked by the store's own finding, so its rules are left out.
     * A command with a fault in the protocol keeps no data, so only the protocol's rules are run on it.
     */
    static List<RuleInfo> rulesFor(Exhibit exhibit) {
        boolean ofStore = isOfStore(exhibit.rule());
        boolean ofProtocol = ofStore && exhibit.rule().family() == Family.WIRE;
        return Gallery.GROUPS.stream()
                .filter(group -> exhibit.name().startsWith(group.name() + "/"))
                .flatMap(group -> group.rules().stream())
                .filter(rule -> (!ofStore || isOfStore(rule)) && (!ofProtocol || rule.family() == Family.WIRE))
                .toList();
    }

    private static boolean isOfStore(RuleInfo rule) {
        return rule.id().matches("\\w+-\\d\\d");
    }

    static String describe(Finding finding) {
        return finding.families().stream().map(Family::toString).collect(Collectors.joining(" and ")) + ", by "
                + finding.result().rule().id() + " and " + finding.blocked().size() + " more, in " + steps(finding)
                + " steps: "
                + finding.diagnosis()
                        .map(found -> found.signature() + " " + found.needs())
                        .orElse("no diagnosis");
    }

    private static int steps(Finding finding) {
        Evidence evidence = finding.result().evidence();
        return evidence.steps().size() + evidence.timeline().size();
    }
}
