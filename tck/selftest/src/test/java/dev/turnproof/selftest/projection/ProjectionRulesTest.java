package dev.turnproof.selftest.projection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.tck.ProjectionContract;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.projection.Vectors;
import dev.turnproof.tck.projection.ProjectionFixture;
import dev.turnproof.tck.projection.Request;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProjectionRulesTest {
    private static final List<RuleInfo> RULES = RuleInfo.allIn(ProjectionContract.class);

    @Test
    void generatedFailureIsShrunk() {
        RuleResult result = run(named("gaps are skipped"), "REPLAY-520");

        assertThat(result.status()).isEqualTo(Status.FAILED);
        assertThat(result.evidence().steps()).hasSizeLessThanOrEqualTo(2);
    }

    @Test
    void failureReadsAsInTheManual() throws IOException {
        String message = run(named("gaps are skipped"), "REPLAY-513").message();

        assertThat(Files.readString(Path.of("../../docs/projection.md"))).contains(message);
    }

    @Test
    void clientThatKeepsEarlyEventsPasses() {
        ProjectionFixture keeping = () -> new Client(ProjectionRulesTest::keepUntilDue);

        assertThat(RULES).allSatisfy(rule -> {
            RuleResult result = run(keeping, rule.id());
            assertThat(result.status()).as(result.message()).isEqualTo(Status.PASSED);
        });
    }

    @Test
    void whatAClientDoesNotClaimIsNotPassed() {
        assertThat(RULES)
                .filteredOn(rule -> run(new TextOnlyReducerTest(), rule.id()).status() == Status.NOT_APPLICABLE)
                .extracting(RuleInfo::id)
                .containsExactlyInAnyOrder(
                        "REPLAY-503", "REPLAY-504", "REPLAY-516", "REPLAY-517", "REPLAY-518", "REPLAY-521", "TERM-505");
    }

    @Test
    void publishedVectorsAreTheRulesCases() throws IOException {
        Path file = Path.of("../vectors/projection.json");
        String vectors = Vectors.json(Settings.DEFAULT.seed(), 4);
        if (Boolean.getBoolean("vectors.write")) {
            Files.writeString(file, vectors);
        }

        assertThat(Files.readString(file).equals(vectors))
                .as("The vectors are up to date; -Dvectors.write writes them")
                .isTrue();
    }

    private static List<Request> keepUntilDue(Client client, RunEvent event) {
        var requests = new ArrayList<>(client.apply(event));
        client.memory.put(event, event);
        for (int applied = -1; applied != client.applied().size(); ) {
            applied = client.applied().size();
            client.memory.keySet().removeIf(kept -> client.isRepeat((RunEvent) kept));
            client.memory.keySet().forEach(kept -> requests.addAll(client.apply((RunEvent) kept)));
        }
        return requests;
    }

    private static Fixture named(String name) {
        return ProjectionFaults.all().stream()
                .filter(fault -> fault.defect().equals(name))
                .findFirst()
                .orElseThrow()
                .fixture()
                .get();
    }

    private static RuleResult run(Fixture fixture, String id) {
        try (Check check = Check.open(fixture, Settings.DEFAULT)) {
            return check.run(RULES.stream()
                    .filter(rule -> rule.id().equals(id))
                    .findFirst()
                    .orElseThrow());
        }
    }
}
