package dev.turnproof.selftest.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.tck.TranscriptContract;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.transcript.call.TranscriptReply;
import dev.turnproof.tck.internal.transcript.probe.SampleEntries;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Traits;
import dev.turnproof.tck.transcript.Transcripts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** No transcript rule fails on a sound store. */
class TranscriptRulesTest {
    private static final List<RuleInfo> RULES = RuleInfo.allIn(TranscriptContract.class);

    @Test
    void soundStoresPassAndTogetherMeetEveryRule() {
        var results = new ArrayList<RuleResult>();
        results.addAll(
                check(new ShelfFixture(Shape.DURABLE), Effort.QUICK, rule -> rule.family() == Family.DURABILITY));
        results.addAll(check(new ShelfFixture(Shape.SERVER), Effort.QUICK, rule -> rule.family() == Family.DURABILITY));
        results.addAll(check(new ShelfFixture.Bridge(Shape.FRAMEWORK), Effort.QUICK, rule -> rule.since() > 1));
        results.addAll(
                check(new ShelfFixture.Bridge(), Effort.QUICK, rule -> rule.id().equals("DUR-311")));
        for (Shape shape : List.of(Shape.FULL, Shape.PLAIN, Shape.WINDOW)) {
            results.addAll(check(new ShelfFixture(shape), Effort.QUICK, rule -> true));
        }

        assertSound(results);
        assertThat(results)
                .filteredOn(result -> result.status() == Status.PASSED)
                .extracting(RuleResult::rule)
                .containsAll(RULES);
    }

    @Test
    void storeThatRefusesWhatItDeclaresPasses() {
        DeclaredLimits limits = DeclaredLimits.NONE
                .withUuidIds()
                .withRecordBytes(60_000)
                .refusing(DeclaredLimits.NUL_AND_UNPAIRED_SURROGATES);
        var narrow = new ShelfFixture(Shape.FULL) {
            @Override
            public Claims claims() {
                return super.claims().within(limits);
            }

            @Override
            public Transcripts transcripts(Storage storage) {
                return new Sound(setting(storage)) {
                    @Override
                    void put(Row row) {
                        assertArgument(SampleEntries.join(
                                        row.key().scope(), List.of(row.key().id()))
                                .stream()
                                .allMatch(limits::admitsId));
                        assertArgument(limits.admitsRecord(
                                TranscriptReply.of(row.entries()).value()));
                        super.put(row);
                    }
                };
            }
        };

        assertSound(check(narrow, Effort.QUICK, rule -> !rule.dependsOnTiming()));
    }

    private static void assertArgument(boolean admitted) {
        if (!admitted) {
            throw new IllegalArgumentException("outside the declared limits");
        }
    }

    @Test
    void guaranteeThatIsNotPromisedOnlyWarns() {
        Defect overwrites = Defect.all().stream()
                .filter(fault -> fault.rule().equals("REV-304"))
                .findFirst()
                .orElseThrow();
        var silent = new ShelfFixture(overwrites) {
            @Override
            public Traits traits() {
                return super.traits().notPromising(Guarantee.SAFE_CREATE);
            }
        };
        Predicate<RuleInfo> onlyThat = rule -> rule.id().equals(overwrites.rule());

        assertThat(check(silent, Effort.QUICK, onlyThat).get(0).status()).isEqualTo(Status.WARNED);
        assertThat(check(new ShelfFixture(overwrites), Effort.QUICK, onlyThat)
                        .get(0)
                        .status())
                .isEqualTo(Status.FAILED);
    }

    private static void assertSound(List<RuleResult> results) {
        assertThat(results)
                .filteredOn(result -> result.status() != Status.PASSED && result.status() != Status.NOT_APPLICABLE)
                .extracting(RuleResult::message)
                .isEmpty();
    }

    private static List<RuleResult> check(Fixture fixture, Effort effort, Predicate<RuleInfo> wanted) {
        try (Check check = Check.open(fixture, Settings.DEFAULT.withEffort(effort))) {
            return RULES.stream().filter(wanted).map(check::run).toList();
        }
    }
}
