package dev.turnproof.bridge.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.turnproof.bridge.matrix.stock.Database;
import dev.turnproof.bridge.matrix.stock.Server;
import dev.turnproof.bridge.matrix.stock.Stock;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.rule.RuleInfo;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The kit on the frameworks' own stores. */
class MatrixTest {
    private static final String PAGE = "turnproof.matrix";
    private static final int TRIES_OF_A_RACE = 10;

    @TestFactory
    Stream<DynamicTest> kitReportsEachFinding() {
        return Confirmed.all().stream()
                .map(confirmed -> dynamicTest(confirmed.finding().title(), () -> {
                    Stock subject = confirmed.finding().on()[0];
                    assumeTrue(subject.isAvailable(), "needs its server: see the script run");

                    Stream<RuleResult> tries = IntStream.range(0, TRIES_OF_A_RACE)
                            .mapToObj(unused -> subject.check(
                                            Effort.STANDARD, rule -> rule.id().equals(confirmed.plainestRule()))
                                    .get(0));

                    assertThat(tries.filter(RuleResult::isBroken).findFirst().map(RuleResult::status))
                            .as(
                                    "%s on %s; a finding that fails names its promise, or what it rests on",
                                    confirmed.plainestRule(), subject)
                            .contains(confirmed.standing().status);
                }));
    }

    /** The script {@code run} calls this one. */
    @Test
    @EnabledIfSystemProperty(named = PAGE, matches = ".+")
    void everyBrokenRuleIsAConfirmedFinding(@TempDir Path directory) throws Exception {
        assertThat(Stock.values()).as("every subject can run").allMatch(Stock::isAvailable);
        var results = new EnumMap<Stock, List<RuleResult>>(Stock.class);
        for (Stock subject : Stock.values()) {
            System.out.println("Checking " + subject.project() + ", " + subject.title());
            results.put(subject, subject.check(Effort.STANDARD, rule -> true));
        }
        repeatMissedRaces(results);
        List<Confirmed> findings = Confirmed.all();
        var unexplained = new ArrayList<String>();
        results.forEach((subject, all) -> all.stream()
                .filter(result -> result.status() != Status.PASSED && result.status() != Status.NOT_APPLICABLE)
                .filter(result -> findings.stream()
                        .noneMatch(confirmed ->
                                confirmed.explains(subject, result) || confirmed.blocks(subject, result, all)))
                .forEach(
                        result -> unexplained.add(subject + ", " + result.rule().id() + ": " + result.message())));
        assertThat(unexplained).as("results that no finding explains").isEmpty();

        var databases = new ArrayList<>(List.of(Server.Kind.MONGODB.version(), Server.Kind.REDIS.version()));
        for (Database database : Database.values()) {
            databases.add(database.version(directory));
        }
        Files.writeString(Path.of(System.getProperty(PAGE)), new ResultsPage(results, findings, databases).markdown());
    }

    /** The page must not say "yes" by luck where a finding is confirmed. */
    static void repeatMissedRaces(Map<Stock, List<RuleResult>> results) {
        for (Confirmed confirmed : Confirmed.all()) {
            for (Stock subject : confirmed.finding().on()) {
                Predicate<RuleInfo> plainest =
                        rule -> rule.id().equals(confirmed.plainestRule()) && rule.dependsOnTiming();
                for (int i = 1;
                        i < TRIES_OF_A_RACE
                                && isMissed(confirmed, subject, results.getOrDefault(subject, List.of()), plainest);
                        i++) {
                    results.put(
                            subject,
                            results.get(subject).stream()
                                    .map(old -> plainest.test(old.rule())
                                            ? subject.check(Effort.STANDARD, plainest)
                                                    .get(0)
                                            : old)
                                    .toList());
                }
            }
        }
    }

    private static boolean isMissed(
            Confirmed confirmed, Stock subject, List<RuleResult> all, Predicate<RuleInfo> race) {
        return all.stream().anyMatch(result -> race.test(result.rule()))
                && all.stream().noneMatch(result -> confirmed.explains(subject, result));
    }
}
