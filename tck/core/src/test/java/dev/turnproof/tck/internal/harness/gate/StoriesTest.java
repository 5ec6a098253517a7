package dev.turnproof.tck.internal.harness.gate;

import static dev.turnproof.tck.internal.harness.check.Status.FAILED;
import static dev.turnproof.tck.internal.harness.check.Status.KNOWN;
import static dev.turnproof.tck.internal.harness.check.Status.PASSED;
import static dev.turnproof.tck.internal.harness.gate.Gates.check;
import static dev.turnproof.tck.internal.harness.gate.Gates.explain;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.internal.harness.report.Ruling;
import dev.turnproof.tck.internal.harness.report.TextReport;
import dev.turnproof.tck.internal.runtime.scenario.StoryRules;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each story has a result and a baseline line of its own. */
class StoriesTest {
    private static final String FAILS = "[{send: Hi, reply: Bye}]";

    @TempDir
    Path folder;

    private void stories(String... steps) throws IOException {
        var stories = new ArrayList<String>();
        for (String ofOne : steps) {
            stories.add("{version: 1, family: history, title: Mine, steps: " + ofOne + "}");
        }
        Files.writeString(folder.resolve("mine.yaml"), String.join("\n---\n", stories));
    }

    private Report run(String... options) {
        var memory = new StoreFixture() {
            @Override
            public Claims claims() {
                return Claims.inMemory();
            }

            @Override
            public Store open(Storage storage) {
                return new MemoryStore();
            }
        };
        return check(
                memory,
                RuleInfo.allIn(StoryRules.class).subList(0, 1),
                Stream.concat(Stream.of("scenarios=" + folder), Stream.of(options))
                        .toArray(String[]::new));
    }

    @Test
    void aFailureStopsNoLaterStoryAndItsLineHidesNone() throws IOException {
        Path file = folder.resolve("known.txt");
        stories(FAILS, "[{send: Hi}]");

        Report first = run("write-baseline=" + file);

        assertThat(first.rulings()).extracting(Ruling::status).startsWith(FAILED, PASSED, PASSED);
        assertThat(file).content().contains("HIST-190 story \"Mine\"  ");
        assertThat(run("baseline=" + explain(file)).exitStatus()).isZero();
        stories(FAILS, FAILS);
        assertThat(run("baseline=" + file).objections()).containsExactly("Broken: HIST-190 \"Mine (2)\".");
    }

    @Test
    void aLineForTheWholeRuleAcceptsOnlyTheFirstOfTheUsersFailures() throws IOException {
        stories(FAILS, FAILS);

        Report report = run("baseline=" + Files.writeString(folder.resolve("known.txt"), "HIST-190 ours"));

        assertThat(report.rulings()).extracting(Ruling::status).startsWith(KNOWN, FAILED, PASSED);
    }

    @Test
    void aStoryThatCannotBePlayedIsNamedAndFailsARequiredFamily() throws IOException {
        stories("[{send: Hi}, restart]");

        Report report = run("require=history");

        assertThat(TextReport.full(report))
                .containsPattern("history +partly checked .*Your story \"Mine\" was not played: .* DURABLE");
        assertThat(report.objections()).singleElement().asString().contains("unchecked rules: HIST-190 \"Mine\"");
        assertThat(report.exitStatus()).isEqualTo(1);
    }
}
