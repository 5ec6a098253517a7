package dev.turnproof.bridge.matrix;

import dev.turnproof.bridge.matrix.finding.Finding;
import dev.turnproof.bridge.matrix.stock.Project;
import dev.turnproof.bridge.matrix.stock.Stock;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.EvidenceText;
import dev.turnproof.tck.rule.Family;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays the results out as docs/results.md. */
final class ResultsPage {
    private static final String TESTS = "../tck/bridges/matrix/src/test/java/";
    private static final List<Family> COLUMNS = Stream.of(Family.values())
            .filter(family -> family.isInvariant() || family == Family.CATALOG)
            .toList();

    private record Sighting(Stock subject, RuleResult result) {}

    private final Map<Stock, List<RuleResult>> results;
    private final List<Confirmed> findings;
    private final List<String> databases;

    ResultsPage(Map<Stock, List<RuleResult>> results, List<Confirmed> findings, List<String> databases) {
        this.results = results;
        this.findings = findings.stream()
                .filter(finding -> !sightings(finding).isEmpty())
                .toList();
        this.databases = databases;
    }

    String markdown() {
        var page = new StringBuilder("# Results on other frameworks' stores\n\n" + overview() + introduction());
        page.append("\n## Every finding by subject\n\n").append(verdicts());
        findings.stream()
                .collect(Collectors.groupingBy(Confirmed::project, TreeMap::new, Collectors.toList()))
                .forEach((project, found) -> {
                    page.append("\n## ").append(project).append('\n');
                    found.forEach(finding -> page.append(section(finding)));
                });
        return page.append("\n## What an interface cannot express\n\n")
                .append(inexpressible())
                .toString();
    }

    private String overview() {
        var table = new StringBuilder(
                "Each \"no\" gives the numbers of its findings below. A dash means that it was not tried.\nAgents, runtimes and savers have pages of their own: [agents](agents.md#findings-on-stock-servers), [runtimes](framework-runtimes.md) and [checkpoints](checkpoints.md#results-on-the-stock-savers).\n\n");
        table.append(row(
                Stream.concat(Stream.of("Store"), Stream.of(Question.values()).map(question -> question.heading))));
        table.append("|---".repeat(Question.values().length + 1)).append("|\n");
        for (Stock subject : results.keySet()) {
            List<String> answers = Stream.of(Question.values())
                    .map(question -> answer(subject, question))
                    .toList();
            if (!answers.stream().allMatch("-"::equals)) {
                table.append(
                        row(Stream.concat(Stream.of(subject.project() + ": " + subject.title()), answers.stream())));
            }
        }
        Stream.of(Question.values())
                .forEach(question -> table.append("\n- **" + question.heading + ".** " + question.meaning));
        return table + "\n";
    }

    private String answer(Stock subject, Question question) {
        List<RuleResult> all = results.get(subject);
        List<RuleResult> asked = all.stream()
                .filter(result -> question.isAnsweredBy(result.rule()) && result.status() != Status.NOT_APPLICABLE)
                .toList();
        String numbers = findings.stream()
                .filter(finding -> asked.stream().anyMatch(result -> finding.explains(subject, result)))
                .map(finding -> String.valueOf(findings.indexOf(finding) + 1))
                .collect(Collectors.joining(", "));
        if (!numbers.isEmpty()) {
            return "**no** (" + numbers + ")";
        }
        return asked.isEmpty() ? "-" : asked.stream().anyMatch(RuleResult::isBroken) ? "blocked" : "yes";
    }

    private String introduction() {
        long foreign = results.keySet().stream()
                .filter(subject -> subject.project() != Project.TURNPROOF)
                .count();
        long documented = findings.stream()
                .filter(confirmed -> !confirmed.finding().documented().isEmpty())
                .count();
        String versions = Stream.of(Project.values()).map(Project::withVersion).collect(Collectors.joining(", "))
                + "; the MongoDB repository " + System.getProperty("version.MONGODB_REPOSITORY")
                + " and the Redis store " + System.getProperty("version.REDIS_STORE");
        return """

                ## Method

                The kit made %d findings in %d stock set-ups of four Java frameworks. A test that does not use the kit confirms each.
                The projects' own documentation covers %d of them, at least in part.

                | Findings | Class | Meaning | In a gate |
                |---|---|---|---|
                | %d | **breaks** | The store does not do what a sentence of its interface's Javadoc says. The finding quotes the sentence. | Fails |
                | %d | fails | The failure rests on what the kit expects of every store, or on the database. The finding says on what. | Fails |
                | %d | lacks | The store lacks a guarantee that its interface does not promise. | Warns |

                `tck/bridges/matrix/run` writes this page, and fails if a broken rule is not among the confirmed findings.
                [Other frameworks](other-frameworks.md) says what each interface is held to.

                - Versions: %s.
                - Databases: %s. Java %d.
                - Method: standard effort and the default seed, each project's shipped schema and default settings, HikariCP, and no declared
                  limits. PostgreSQL runs with `fsync` on, H2 on a file with `WRITE_DELAY=0`, and MariaDB in a `utf8mb4` database.
                - MongoDB is a standalone server with its defaults, and its driver waits 3 s for it. The repository runs on the Spring AI above.
                  The Redis store is in `STRING` mode. These servers are killed with SIGKILL; the SQL databases are not killed.
                - The rule of a confirmed race is run up to ten times, until it shows the race.
                - A race that passes was not seen to fail, which proves less than a failure. No rule here cuts the power.
                - The in-memory stores claim no durability, so no rule on it applies to them.
                - Turnproof's stores were built with this kit at hand. Here they run the same transcript rules as the others.
                - Not checked: other SQL databases, Spring AI's Cassandra, Neo4j and Redis repositories, LangChain4j's other community stores, and
                  ADK's services on Google Cloud.
                """.formatted(
                        findings.size(),
                        foreign,
                        documented,
                        count(Standing.BREAKS),
                        count(Standing.FAILS),
                        count(Standing.LACKS),
                        versions,
                        String.join(", ", databases),
                        Runtime.version().feature());
    }

    private String verdicts() {
        var table = new StringBuilder(
                "The numbers are the findings below. A dash means that no rule of that family applies.\n\n");
        table.append(
                row(Stream.of(Stream.of("Subject"), COLUMNS.stream().map(Family::toString), Stream.of("Rules passed"))
                        .flatMap(cells -> cells)));
        table.append("|---".repeat(COLUMNS.size() + 2)).append("|\n");
        results.forEach((subject, all) -> {
            long applicable = all.stream()
                    .filter(result -> result.status() != Status.NOT_APPLICABLE)
                    .count();
            long passed = all.stream()
                    .filter(result -> result.status() == Status.PASSED)
                    .count();
            table.append(row(Stream.of(
                            Stream.of(subject.project() + ": " + subject.title()),
                            COLUMNS.stream().map(family -> verdict(subject, family)),
                            Stream.of(passed + " of " + applicable))
                    .flatMap(cells -> cells)));
        });
        return table.toString();
    }

    private String verdict(Stock subject, Family family) {
        List<RuleResult> checked = results.get(subject).stream()
                .filter(result -> familyOf(result) == family && result.status() != Status.NOT_APPLICABLE)
                .toList();
        String broken = Stream.of(Standing.values())
                .map(standing -> numbers(standing, subject, checked))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("; "));
        return checked.isEmpty() ? "-" : broken.isEmpty() ? "passes" : broken;
    }

    /** A broken rule counts for the promise that its case breaks. */
    private static Family familyOf(RuleResult result) {
        return result.evidence()
                .diagnosis()
                .map(Diagnosis::family)
                .orElse(result.rule().family());
    }

    private String numbers(Standing standing, Stock subject, List<RuleResult> checked) {
        String numbers = findings.stream()
                .filter(finding -> finding.standing() == standing)
                .filter(finding -> checked.stream().anyMatch(result -> finding.explains(subject, result)))
                .map(finding -> String.valueOf(findings.indexOf(finding) + 1))
                .collect(Collectors.joining(", "));
        return numbers.isEmpty() ? "" : standing.word + " " + numbers;
    }

    private String section(Confirmed confirmed) {
        Finding finding = confirmed.finding();
        List<Sighting> seen = sightings(confirmed);
        Sighting plainest = seen.stream()
                .min(Comparator.comparingInt((Sighting one) -> List.of(finding.rules())
                                .indexOf(one.result().rule().id()))
                        .thenComparingInt(one -> List.of(finding.on()).indexOf(one.subject())))
                .orElseThrow();
        return """

                ### %d. %s

                **%s.** %s
                %s
                ```text
                %s
                ```

                Rules: %s. Seen on: %s. Confirmed by [`%s`](%s.java).
                """.formatted(
                findings.indexOf(confirmed) + 1,
                finding.title(),
                confirmed.standing().heading,
                finding.note(),
                paragraph("The promise", finding.promise())
                        + paragraph("What it rests on", finding.restsOn())
                        + paragraph("Documented", finding.documented()),
                EvidenceText.of(plainest.result().evidence()),
                seen.stream()
                        .map(one -> one.result().rule().id())
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining(", ")),
                seen.stream().map(one -> one.subject().title()).distinct().collect(Collectors.joining("; ")),
                confirmed.test().getName(),
                TESTS + confirmed.test().getDeclaringClass().getName().replace('.', '/'));
    }

    private String inexpressible() {
        String marker = " cannot express ";
        var byInterface = new LinkedHashMap<String, Set<String>>();
        results.forEach((subject, all) -> all.stream()
                .filter(result -> subject.project() != Project.TURNPROOF)
                .filter(result -> result.status() == Status.NOT_APPLICABLE
                        && result.message().contains(marker))
                .map(result -> result.message().split(marker))
                .forEach(parts -> byInterface
                        .computeIfAbsent(subject.project() + ": `" + parts[0] + "`", unused -> new TreeSet<>())
                        .add(parts[1])));
        var table = new StringBuilder(
                "Rules that need these are not applicable, and count as neither passed nor broken.\n\n| Interface | Has no way to express |\n|---|---|\n");
        byInterface.forEach((name, missing) -> table.append(row(Stream.of(name, String.join("; ", missing)))));
        return table.toString();
    }

    private long count(Standing standing) {
        return findings.stream()
                .filter(finding -> finding.standing() == standing)
                .count();
    }

    private static String paragraph(String lead, String text) {
        return text.isEmpty() ? "" : "\n**" + lead + ".** " + text + "\n";
    }

    private List<Sighting> sightings(Confirmed finding) {
        return results.entrySet().stream()
                .flatMap(subject -> subject.getValue().stream().map(result -> new Sighting(subject.getKey(), result)))
                .filter(one -> finding.explains(one.subject(), one.result()))
                .toList();
    }

    private static String row(Stream<String> cells) {
        return cells.collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
