package dev.turnproof.bridge.matrix;

import dev.turnproof.bridge.matrix.finding.Finding;
import dev.turnproof.bridge.matrix.stock.Project;
import dev.turnproof.bridge.matrix.stock.Stock;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays the results out as docs/results.md. */
record ResultsPage(Results results, List<String> databases) {
    private static final String TESTS = "../tck/bridges/matrix/src/test/java/";

    private record Sighting(Stock subject, Outcome result) {}

    String markdown() {
        var tables = new ResultTables(results);
        var page = new StringBuilder("""
                # Results on Java frameworks

                Each "no" links to its findings. A dash means that it was not tried. A question mark means that a rule did not pass, because it met
                another finding first or for [a reason that is not confirmed](#not-confirmed).

                %s
                [AG-UI and A2A servers](agents.md#findings-on-stock-servers) and [JavaScript runtimes](framework-runtimes.md#results-on-langgraph-and-openai-agents) have results of their own.

                %s
                ## Every finding by subject

                %s""".formatted(tables.overview(), method(), tables.verdicts()));
        results.findings().stream()
                .collect(Collectors.groupingBy(Confirmed::project, TreeMap::new, Collectors.toList()))
                .forEach((project, found) -> {
                    page.append("\n## ").append(project).append('\n');
                    found.forEach(finding -> page.append(section(finding)));
                });
        return page + """

                ## Not confirmed

                Only the kit has shown these, so they are not counted as findings. The rules numbered 180, 181 and 190 play whole conversations, which
                may meet one of the findings above by another way. [A whole check](framework-runtimes.md#results-on-the-stock-runtimes) prints each case.

                %s
                ## What an interface cannot express

                Rules that need these are not applicable, and count as neither passed nor broken.

                %s""".formatted(tables.unconfirmed(), tables.inexpressible());
    }

    private String method() {
        String versions = Stream.of(Project.values()).map(Project::withVersion).collect(Collectors.joining(", "))
                + "; the MongoDB repository " + System.getProperty("version.MONGODB_REPOSITORY")
                + " and the Redis store " + System.getProperty("version.REDIS_STORE");
        return """
                ## Method

                The kit made %d findings in %d stock set-ups of %d Java projects. A test that does not use the kit confirms each.
                The projects' own documentation covers %d of them, at least in part.

                | Findings | Class | Meaning | In a gate |
                |---|---|---|---|
                | %d | **breaks** | The subject does not do what a sentence of its interface's Javadoc says. The finding quotes the sentence. | Fails |
                | %d | fails | The failure rests on what the kit expects of every subject, or on the database. The finding says on what. | Fails |
                | %d | lacks | The subject lacks a guarantee that its interface does not promise. | Warns |

                `tck/bridges/matrix/run` writes this page. It fails if a store or a saver breaks a rule and no confirmed finding accounts for that.
                The pages on [stores](other-frameworks.md), [savers](checkpoints.md) and [runtimes](framework-runtimes.md) say what each interface is held to.

                - Versions: %s. The MongoDB repository and Alibaba's savers were built for Spring AI 1.1, and run here on the later one.
                - Databases: %s. Java %d.
                - Settings: standard effort and the default seed, each project's shipped schema and defaults, and no declared limits.
                  PostgreSQL runs with `fsync` on, H2 on a file with `WRITE_DELAY=0`, and MariaDB in a `utf8mb4` database. MongoDB is a
                  standalone server, and the Redis store is in `STRING` mode. HikariCP and MongoDB's driver wait 3 s for a server that is down.
                - PostgreSQL is killed with SIGQUIT, which ends all its processes without a checkpoint, and the other servers with SIGKILL. No rule here cuts the power.
                - A saver on a disk or a database is checked as if instances may share it. Subjects in memory claim no durability.
                - The runtimes keep their conversations in memory, except that `AgentExecutorEx` has a `FileSystemSaver`. The window of `AiServices` holds 10 messages.
                  The plain `AgentExecutorEx` gets only one rule, since that finding spoils nearly all the others.
                - By design `ChatClient` keeps no tool messages in its memory, and sends a tool's text result as a JSON string. The rules allow both.
                - The rule of a confirmed race is run up to ten times, until it shows the race. A race that passes was not seen to fail, which proves less than a failure.
                - Turnproof's stores were built with this kit at hand. Here they run the same transcript rules as the others.
                - Not checked: other SQL databases, Spring AI's Cassandra, Neo4j and Redis repositories, LangChain4j's other community stores,
                  the other savers of LangGraph4j and Alibaba, and ADK's services on Google Cloud.
                """.formatted(
                        results.findings().size(),
                        results.bySubject().keySet().stream()
                                .filter(subject -> subject.project() != Project.TURNPROOF)
                                .count(),
                        Project.values().length - 1,
                        count(confirmed -> !confirmed.finding().documented().isEmpty()),
                        count(confirmed -> confirmed.standing() == Standing.BREAKS),
                        count(confirmed -> confirmed.standing() == Standing.FAILS),
                        count(confirmed -> confirmed.standing() == Standing.LACKS),
                        versions,
                        String.join(", ", databases),
                        Runtime.version().feature());
    }

    private String section(Confirmed confirmed) {
        Finding finding = confirmed.finding();
        List<Sighting> seen = results.bySubject().entrySet().stream()
                .flatMap(subject -> subject.getValue().stream().map(result -> new Sighting(subject.getKey(), result)))
                .filter(one -> confirmed.explains(one.subject(), one.result()))
                .toList();
        Sighting plainest = seen.stream()
                .min(Comparator.comparingInt((Sighting one) ->
                                List.of(finding.rules()).indexOf(one.result().rule()))
                        .thenComparingInt(one -> List.of(finding.on()).indexOf(one.subject())))
                .orElseThrow();
        return """

                ### <a id="finding-%1$d"></a>%1$d. %2$s

                **%3$s.** %4$s
                %5$s
                ```text
                %6$s
                ```

                Rules: %7$s. Seen on: %8$s. Confirmed by [`%9$s`](%10$s.java).
                """.formatted(
                results.number(confirmed),
                finding.title(),
                confirmed.standing().heading,
                finding.note(),
                paragraph("The promise", finding.promise())
                        + paragraph("What it rests on", finding.restsOn())
                        + paragraph("Documented", finding.documented()),
                plainest.result().text(),
                seen.stream()
                        .map(one -> one.result().rule())
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining(", ")),
                seen.stream().map(one -> one.subject().title()).distinct().collect(Collectors.joining("; ")),
                confirmed.test().getName(),
                TESTS + confirmed.test().getDeclaringClass().getName().replace('.', '/'));
    }

    private long count(Predicate<Confirmed> wanted) {
        return results.findings().stream().filter(wanted).count();
    }

    private static String paragraph(String lead, String text) {
        return text.isEmpty() ? "" : "\n**" + lead + ".** " + text + "\n";
    }
}
