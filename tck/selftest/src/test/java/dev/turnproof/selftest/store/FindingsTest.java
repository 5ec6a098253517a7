package dev.turnproof.selftest.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogPosition;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.selftest.gallery.WholeCheck;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.internal.harness.report.TextReport;
import dev.turnproof.tck.internal.store.rules.StoreRules;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One defect gives one finding, under the promise that it breaks, with needs that are true. */
class FindingsTest {
    private static Report check(Fixture fixture, Map<String, String> given) {
        return WholeCheck.of(fixture, RuleInfo.allIn(StoreRules.class), given);
    }

    private static Fixture inMemory(Supplier<? extends Piece> piece) {
        return new SoundFixture(piece, SoundFixture.inMemory());
    }

    private static List<String> summaries(Report report) {
        return report.findings().stream()
                .map(finding -> finding.family() + " "
                        + finding.diagnosis().orElseThrow().needs())
                .toList();
    }

    private static final class DescendingTies extends SoundSessions {
        @Override
        Comparator<CatalogPosition> order() {
            return tiesBy(Comparator.reverseOrder());
        }
    }

    private static final class PurgeOfTen extends SoundArtifacts {
        @Override
        public void purge(String id) {
            var left = new LinkedHashMap<>(shelf(id));
            left.keySet().removeAll(first(10, List.copyOf(left.keySet())));
            put(id, left);
        }
    }

    private static SoundStore spoiling(String... characters) {
        return new SoundStore() {
            @Override
            JsonObject stored(JsonObject record) {
                return Rewrite.values(
                                record,
                                Rewrite.texts(text ->
                                        Stream.of(characters).reduce(text, (kept, lost) -> kept.replace(lost, "?"))))
                        .asObject();
            }
        };
    }

    @Test
    void aWrongOrderBreaksOnlyTheCatalog() {
        Report report = check(inMemory(DescendingTies::new), Map.of());

        assertThat(summaries(report)).containsExactly("catalog [two sessions with one time]");
        assertThat(report.findings().get(0).result().evidence().steps()).hasSize(3);
        assertThat(report.findings().get(0).blocked()).hasSizeGreaterThan(20);
    }

    @Test
    void twoUnrelatedDefectsGetAFindingEach() {
        Report report = check(
                inMemory(() -> new SoundStore() {
                    @Override
                    SoundSessions newSessions() {
                        return new DescendingTies();
                    }

                    @Override
                    SoundArtifacts newArtifacts() {
                        return new PurgeOfTen();
                    }
                }),
                Map.of("only", "catalog,artifacts"));

        assertThat(summaries(report))
                .containsExactlyInAnyOrder(
                        "catalog [two sessions with one time]", "artifacts [11 puts or more; 10 pass]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        a conflict is an untyped error                   | REV-02,REV-03,REV-42 | revision []
        a refused append burns a number                  | HIST-14,REV-14       | revision [a refused write]
        a repeated create is passed off as success       | REV-06               | revision [records that are alike]
        the body is cut at 65,535 bytes                  | HIST-42,HIST-50      | history [a text of 65,
        an empty string is stored as null                | HIST-05,HIST-15      | history [an empty text]
            positions are times of whole seconds, which tie  | HIST-04,HIST-15      | history [a list of two items
        """)
    void oneDefectWithSeveralSymptomsIsOneFinding(String defect, String rules, String summary) {
        assertThat(summaries(check(named(defect), Map.of("only", rules))))
                .singleElement()
                .asString()
                .startsWith(summary);
    }

    @Test
    void aPresumedRootHidesNoBrokenPromise() {
        Report report = check(named("artifacts live only in memory"), Map.of("only", "REV-20,DUR-03"));

        assertThat(report.findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.message())
                        .contains(
                                "artifacts broken",
                                "Needs: two instances",
                                "It breaks durability too, as DUR-03 shows"));
        assertThat(TextReport.full(report))
                .containsPattern("durability +BROKEN")
                .containsPattern("artifacts +BROKEN");
    }

    private static Fixture named(String defect) {
        return Stream.concat(StoreFaults.baseline().stream(), StoreFaults.others().stream())
                .filter(fault -> fault.name().equals(Fault.nameOf(defect)))
                .findFirst()
                .orElseThrow()
                .fixture()
                .get();
    }

    @Test
    void aSavedFindingFailsOnAnySeedUntilTheDefectIsMended(@TempDir Path folder) {
        check(inMemory(PurgeOfTen::new), Map.of("only", "ART-23", "report", folder.toString()));
        Map<String, String> replay =
                Map.of("replay", folder.resolve("artifacts-1.json").toString(), "seed", "7");

        assertThat(summaries(check(inMemory(PurgeOfTen::new), replay)))
                .containsExactly("artifacts [11 puts or more; 10 pass]");
        assertThat(check(inMemory(SoundStore::new), replay).exitStatus()).isEqualTo(Report.CONFORMS);
    }

    @Test
    void aBaselineAcceptsOneDefectAndNotAnotherUnderTheSameRule(@TempDir Path folder) throws IOException {
        Path baseline = folder.resolve("known.txt");
        check(inMemory(() -> spoiling("\u2028")), Map.of("only", "HIST-27", "write-baseline", baseline.toString()));
        Files.writeString(baseline, Files.readString(baseline).replace("Not yet explained", "We know"));
        Map<String, String> gated = Map.of("only", "HIST-27", "baseline", baseline.toString());

        assertThat(check(inMemory(() -> spoiling("\u2028")), gated).exitStatus())
                .isEqualTo(Report.CONFORMS);
        assertThat(check(inMemory(() -> spoiling("\r")), gated).exitStatus()).isEqualTo(Report.FAILS);
    }

    @Test
    void aHangIsAFindingWithItsStepsAndTheCheckGoesOn() {
        Report report = check(
                inMemory(() -> new SoundStore() {
                    @Override
                    Object call(SoundPort<?> port, Method method, Object[] arguments)
                            throws ReflectiveOperationException {
                        while (fixture.backendIsDown && !Thread.currentThread().isInterrupted()) {
                            interlude();
                        }
                        return method.invoke(port, arguments);
                    }

                    @Override
                    void requireBackend() {}
                }),
                Map.of("only", "DUR-50,DUR-51,DUR-07", "timeout", "1s"));

        assertThat(report.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.family()).isEqualTo(Family.DURABILITY);
            assertThat(finding.message()).contains("(the backend is killed)", "no answer", "The subject hangs");
            assertThat(finding.blocked())
                    .extracting(result -> result.rule().id())
                    .containsExactly("DUR-51");
        });
        assertThat(report.withStatus(Status.PASSED))
                .extracting(ruling -> ruling.rule().id())
                .containsExactly("DUR-07");
    }

    @Test
    void waitingForAListThatMayLagIsNoHang() {
        Claims lagging = SoundFixture.inMemory().within(DeclaredLimits.NONE.withListLag(Duration.ofMinutes(1)));

        assertThat(check(new SoundFixture(SoundStore::new, lagging), Map.of("only", "DUR-11", "timeout", "2s"))
                        .exitStatus())
                .isEqualTo(Report.CONFORMS);
    }
}
