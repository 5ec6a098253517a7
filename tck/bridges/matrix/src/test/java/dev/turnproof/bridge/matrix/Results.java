package dev.turnproof.bridge.matrix;

import dev.turnproof.bridge.matrix.stock.Stock;
import dev.turnproof.tck.internal.harness.check.Status;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What each subject gave, and the confirmed findings that were seen, in the order of their numbers. */
record Results(Map<Stock, List<Outcome>> bySubject, List<Confirmed> findings) {
    static Results of(Map<Stock, List<Outcome>> bySubject) {
        return new Results(
                bySubject,
                Confirmed.all().stream()
                        .filter(finding -> bySubject.entrySet().stream()
                                .anyMatch(all -> all.getValue().stream()
                                        .anyMatch(result -> finding.explains(all.getKey(), result))))
                        .toList());
    }

    List<Outcome> applicable(Stock subject) {
        return bySubject.get(subject).stream().filter(Outcome::applies).toList();
    }

    /** Those that did not pass, and that no confirmed finding accounts for. */
    List<Outcome> unexplained(Stock subject) {
        List<Outcome> all = applicable(subject);
        return all.stream()
                .filter(result -> result.status() != Status.PASSED)
                .filter(result -> findings.stream()
                        .noneMatch(
                                finding -> finding.explains(subject, result) || finding.blocks(subject, result, all)))
                .toList();
    }

    int number(Confirmed finding) {
        return findings.indexOf(finding) + 1;
    }

    /** Links to the wanted findings that these results show. */
    String links(Stock subject, List<Outcome> some, Predicate<Confirmed> wanted) {
        return findings.stream()
                .filter(wanted)
                .filter(finding -> some.stream().anyMatch(result -> finding.explains(subject, result)))
                .map(finding -> "[" + number(finding) + "](#finding-" + number(finding) + ")")
                .collect(Collectors.joining(", "));
    }
}
