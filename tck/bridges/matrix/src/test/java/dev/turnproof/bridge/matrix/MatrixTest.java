package dev.turnproof.bridge.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.bridge.matrix.stock.Database;
import dev.turnproof.bridge.matrix.stock.Server;
import dev.turnproof.bridge.matrix.stock.Stock;
import dev.turnproof.tck.internal.harness.check.Effort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The kit on the frameworks' own stores, savers and runtimes. */
class MatrixTest {
    private static final String PAGE = "turnproof.matrix";
    private static final int TRIES_OF_A_RACE = 10;

    /** A subject whose results are here is not checked again. */
    private static final Path KEPT = Path.of("target", "results");

    @TestFactory
    Stream<DynamicTest> kitReportsEachFinding() {
        return Confirmed.all().stream()
                .map(confirmed -> dynamicTest(confirmed.finding().title(), () -> {
                    Stock subject = confirmed.finding().on()[0];
                    assumeTrue(subject.isAvailable(), "needs its server: see the script run");
                    Stream<Outcome> tries = IntStream.range(0, TRIES_OF_A_RACE)
                            .mapToObj(i ->
                                    check(subject, i == 0 ? Effort.QUICK : Effort.STANDARD, confirmed.plainestRule()))
                            .flatMap(List::stream);
                    assertThat(tries.filter(result -> confirmed.explains(subject, result))
                                    .findFirst()
                                    .map(Outcome::status))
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
        var bySubject = new EnumMap<Stock, List<Outcome>>(Stock.class);
        for (Stock subject : Stock.values()) {
            bySubject.put(subject, resultsOf(subject));
        }
        Results results = Results.of(bySubject);

        assertThat(Stream.of(Stock.values())
                        .filter(subject -> !subject.isRuntime())
                        .flatMap(subject -> results.unexplained(subject).stream()
                                .map(result -> subject + ", " + result.rule() + ":\n" + result.text())))
                .as("results that no finding explains")
                .isEmpty();
        assertThat(Confirmed.all().stream()
                        .filter(finding -> !results.findings().contains(finding))
                        .map(finding -> finding.finding().title()))
                .as("findings that the kit did not report")
                .isEmpty();
        var databases = new ArrayList<>(List.of(Server.Kind.MONGODB.version(), Server.Kind.REDIS.version()));
        for (Database database : Database.values()) {
            databases.add(database.version(directory));
        }
        Files.writeString(Path.of(System.getProperty(PAGE)), new ResultsPage(results, databases).markdown());
    }

    static List<Outcome> resultsOf(Stock subject) throws IOException {
        Path file = Files.createDirectories(KEPT).resolve(subject + ".json");
        if (!Files.exists(file)) {
            System.out.println("Checking " + subject);
            var all = new ArrayList<>(check(subject, Effort.STANDARD, ".*"));
            Confirmed.all().stream()
                    .filter(confirmed -> List.of(confirmed.finding().on()).contains(subject))
                    .forEach(confirmed -> repeatIfMissed(confirmed, subject, all));
            Files.writeString(file, JsonArray.of(all, Outcome::toJson).toString());
        }
        return Json.parse(Files.readString(file)).asArray().mapObjects(Outcome::fromJson);
    }

    /** The page must not say "yes" by luck where a race is confirmed. */
    private static void repeatIfMissed(Confirmed confirmed, Stock subject, List<Outcome> all) {
        for (int i = 1;
                i < TRIES_OF_A_RACE && all.stream().noneMatch(result -> confirmed.explains(subject, result));
                i++) {
            all.replaceAll(old -> old.timed() && old.rule().equals(confirmed.plainestRule())
                    ? check(subject, Effort.STANDARD, old.rule()).get(0)
                    : old);
        }
    }

    private static List<Outcome> check(Stock subject, Effort effort, String ids) {
        return subject.check(effort, rule -> rule.id().matches(ids)).stream()
                .map(Outcome::of)
                .toList();
    }
}
