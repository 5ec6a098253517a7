package dev.turnproof.bridge.matrix;

import dev.turnproof.bridge.matrix.stock.Project;
import dev.turnproof.bridge.matrix.stock.Stock;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.rule.Family;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of docs/results.md. */
record ResultTables(Results results) {
    private static final String CANNOT_EXPRESS = " cannot express ";
    private static final List<Family> FAMILIES = Stream.of(Family.values())
            .filter(family -> family.isInvariant() || family == Family.CATALOG)
            .toList();

    /** One class on several databases has one row where the answers are the same. */
    String overview() {
        var table = new StringBuilder(heading(Stream.of(Question.values()).map(question -> question.heading)));
        results.bySubject().keySet().stream()
                .collect(Collectors.groupingBy(Stock::kind, LinkedHashMap::new, Collectors.toList()))
                .forEach((kind, subjects) -> {
                    table.append(
                            row("**" + kind + "**", Stream.of(Question.values()).map(question -> "")));
                    var names = new LinkedHashMap<Map.Entry<String, List<String>>, String>();
                    for (Stock subject : subjects) {
                        String[] name = name(subject).split(" on ", 2);
                        List<String> answers = Stream.of(Question.values())
                                .map(question -> answer(subject, question))
                                .toList();
                        names.merge(
                                Map.entry(name[0], answers),
                                name(subject),
                                (earlier, unused) -> earlier + " or " + name[1]);
                    }
                    names.forEach((same, name) -> table.append(row(name, same.getValue().stream())));
                });
        Stream.of(Question.values())
                .forEach(question -> table.append("\n- **" + question.heading + ".** " + question.meaning));
        return table + "\n";
    }

    private String answer(Stock subject, Question question) {
        List<Outcome> asked = results.applicable(subject).stream()
                .filter(question::isAnsweredBy)
                .toList();
        String links = results.links(subject, asked, finding -> true);
        if (!links.isEmpty()) {
            return "**no** " + links;
        }
        return asked.isEmpty()
                ? "-"
                : asked.stream().allMatch(result -> result.status() == Status.PASSED) ? "yes" : "?";
    }

    String verdicts() {
        var table = new StringBuilder(
                heading(Stream.concat(FAMILIES.stream().map(Family::toString), Stream.of("Rules and stories passed"))));
        for (Stock subject : results.bySubject().keySet()) {
            List<Outcome> all = results.applicable(subject);
            long passed = all.stream()
                    .filter(result -> result.status() == Status.PASSED)
                    .count();
            table.append(row(
                    name(subject),
                    Stream.concat(
                            FAMILIES.stream().map(family -> verdict(subject, family)),
                            Stream.of(passed + " of " + all.size()))));
        }
        return table.toString();
    }

    private String verdict(Stock subject, Family family) {
        List<Outcome> checked = results.applicable(subject).stream()
                .filter(result -> result.family() == family)
                .toList();
        var broken = new StringJoiner("; ");
        for (Standing standing : Standing.values()) {
            String links = results.links(subject, checked, finding -> finding.standing() == standing);
            if (!links.isEmpty()) {
                broken.add(standing.word + " " + links);
            }
        }
        broken.setEmptyValue(
                checked.isEmpty()
                        ? "-"
                        : checked.stream().allMatch(result -> result.status() == Status.PASSED) ? "passes" : "?");
        return broken.toString();
    }

    String unconfirmed() {
        var table = new StringBuilder(heading(Stream.of("Failed", "Warned", "Undecided")));
        for (Stock subject : results.bySubject().keySet()) {
            List<Outcome> left = results.unexplained(subject);
            if (!left.isEmpty()) {
                table.append(row(
                        name(subject),
                        Stream.of(
                                        Set.of(Status.FAILED),
                                        Set.of(Status.WARNED),
                                        Set.of(Status.INCONCLUSIVE, Status.NOT_RUN))
                                .map(statuses -> left.stream()
                                        .filter(result -> statuses.contains(result.status()))
                                        .map(Outcome::rule)
                                        .distinct()
                                        .sorted()
                                        .collect(Collectors.joining(", ")))));
            }
        }
        return table.toString();
    }

    String inexpressible() {
        var byInterface = new LinkedHashMap<String, Set<String>>();
        results.bySubject()
                .forEach((subject, all) -> all.stream()
                        .filter(result -> subject.project() != Project.TURNPROOF
                                && !result.applies()
                                && result.text().contains(CANNOT_EXPRESS))
                        .map(result -> result.text().split(CANNOT_EXPRESS))
                        .forEach(parts -> byInterface
                                .computeIfAbsent(subject.project() + ": `" + parts[0] + "`", unused -> new TreeSet<>())
                                .add(parts[1])));
        var table = new StringBuilder(heading(Stream.of("Has no way to express")));
        byInterface.forEach((name, missing) -> table.append(row(name, Stream.of(String.join("; ", missing)))));
        return table.toString();
    }

    private static String name(Stock subject) {
        return subject.project() + ": " + subject.title();
    }

    private static String heading(Stream<String> columns) {
        List<String> all = columns.toList();
        return row("Subject", all.stream()) + "|---".repeat(all.size() + 1) + "|\n";
    }

    private static String row(String first, Stream<String> cells) {
        return Stream.concat(Stream.of(first), cells).collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
