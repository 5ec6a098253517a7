package dev.turnproof.tck.internal.runtime.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.store.Store;
import dev.turnproof.file.FileStore;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnStoriesTest {
    private static final String STORY = """
            version: 1
            family: history
            title: Mine
            model:
              Hi: [{lookup: a}, {say: Ho}]
              Ask: {say: "Well. ", ask: Why?}
            steps:
              - send: Hi
              - {send: Ask, outcome: waiting}
              - receive: all
              - %s
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {answer: So, reply: Ho}                  | Expected: completed with "Ho"
            {answer: So, outcome: failed}            | Expected: failed
            {answer: So, outcome: refused}           | Expected: a refusal
            history: [{user: Hi}]                    | "call: lookup a" is surplus
            outcomes: [failed]                       | is "completed", not "failed"
            modelSaw: {Hi: [{user: Ho}]}             | is surplus
            modelCalls: {Hi: 1}                      | called 2 times, not 1
            toolRuns: {a: 0}                         | ran 1 time, not 0
            shows: [{completed: Ho}, {running: x}]   | "waiting: Well. "
            """)
    void eachKindOfCheckCanFailAndNamesItsLine(String step, String expected) throws IOException {
        RuleResult result = play(step);

        assertThat(result.status()).isEqualTo(Status.FAILED);
        assertThat(result.message())
                .contains("The story \"Mine\" breaks at " + folder.resolve("mine.yaml") + ":11.", expected);
    }

    @Test
    void aMistakeIsNoVerdictOnTheSubject() throws IOException {
        RuleResult result = play("anser: So");

        assertThat(result.status()).isEqualTo(Status.INCONCLUSIVE);
        assertThat(result.message()).startsWith(folder.resolve("mine.yaml") + ":11: ");
    }

    public static class OnFiles implements StoreFixture {
        @Override
        public Store open(Storage storage) {
            return FileStore.open(storage.directory());
        }
    }

    @Test
    void everyKillEndsTheProcessThatRanTheStepsBeforeIt() throws IOException {
        Files.writeString(folder.resolve("mine.yaml"), """
        version: 1
        family: history
        title: Mine
        steps: [{send: One}, kill, {send: Two}, kill, {send: Three}, {history: []}]
        """);

        assertThat(play(new OnFiles()).evidence().steps())
                .filteredOn(step -> step.call().startsWith("send"))
                .extracting(Step::actor)
                .containsExactly("owner via C", "owner via C", "owner");
    }

    private RuleResult play(String lastStep) throws IOException {
        Files.writeString(folder.resolve("mine.yaml"), STORY.formatted(lastStep));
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
        return play(memory);
    }

    private RuleResult play(StoreFixture fixture) {
        try (Check check = Check.open(fixture, Settings.DEFAULT.withScenarios(folder))) {
            return check.run(RuleInfo.allIn(StoryRules.class).get(0));
        }
    }
}
