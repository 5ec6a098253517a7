package dev.turnproof.tck.internal.runtime.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.rule.Family;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoryFilesTest {
    private static final String HEAD = "version: 1\nfamily: history\ntitle: Café\n";
    private static final String STORY = HEAD + "steps:\n  - send: Hi\n";

    @TempDir
    Path folder;

    @Test
    void theKitHasAtLeastFortyStoriesEachInItsFamilysFile() {
        var titles = new ArrayList<String>();
        for (Family family :
                Arrays.stream(Family.values()).filter(Family::isInvariant).toList()) {
            assertThat(StoryFiles.builtIn(family)).isNotEmpty().allMatch(story -> story.family() == family);
            StoryFiles.builtIn(family).forEach(story -> titles.add(story.title()));
        }
        assertThat(titles).hasSizeGreaterThanOrEqualTo(40).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            steps:~  - sned: Hi                                 | 5: a key of an item of "steps" cannot be "sned". Choose from answer,
            steps:~  - send: Hi~    outcome: done               | 6: "outcome" cannot be "done". Choose from completed,
            steps:~  - send: Hi~    until: later                | 6: a key of an item of "steps" cannot be "until". Choose from send, in,
            steps:~  - send: Hi~    Send: Ho                    | 6: "Send" is there twice.
            steps:~  - send: Hi~    restart:                    | 5: the step has several actions, [send, restart].
            steps:~  - outcome: failed                          | 5: the step does nothing.
            steps:~  - send                                     | 5: "send" needs a value.
            steps:~  - send: Hi~  - cancel: no                  | 6: "cancel" takes no value.
            steps:~  - send: {a: b}                             | 5: "send" must be a text. Put it in quotes
            steps:~  - send: Note: this                         | 5: this is not YAML: mapping values are not allowed here
            steps:~\t- send: Hi                                 | 5: this is not YAML: found character '\\t(TAB)'
            steps:~  - send: H\u0001i                           | 5: YAML does not allow the character "\\u0001".
            steps: []                                           | 4: a story needs at least one step.
            model: {}                                           | 1: a story needs "steps".
            steps:~  - history: []                              | 5: no earlier step sends anything in the session "main".
            steps:~  - send: Hi~  - toolRuns: {rent: 0}         | 6: no reply calls a tool with "rent".
            steps:~  - send: Hi~  - modelCalls: {Ho: 0}         | 6: no earlier step sends "Ho".
            steps:~  - send: Hi~  - modelCalls: {Hi: once}      | 6: "Hi" must be a whole number, not "once".
            steps:~  - {start: Hi, until: h}                    | 5: no reply has a hold named "h".
            steps:~  - send: Hi~  - finish: Hi                  | 6: no earlier step starts "Hi".
            steps:~  - send: Hi~  - receive: 8-6                | 6: "receive" takes all, rest or a range
            steps:~  - {send: Hi, outcome: failed, reply: x}    | 5: only a completed turn has a reply
            model:~  hi: {say: Ho}~steps:~  - send: Hi          | 5: no step sends the prompt "hi".
            model:~  Hi: Ho~steps:~  - send: Hi                 | 5: "Hi" must be a mapping
            steps: &a [*a]                                      | 4: an item of "steps" must be a mapping
            """)
    void aMistakeGetsItsFileLineAndCause(String body, String expected) throws IOException {
        Path file = Files.writeString(folder.resolve("a.yaml"), HEAD + body.replace('~', '\n'));

        assertThatThrownBy(() -> StoryFiles.in(folder)).hasMessageStartingWith(file + ":" + expected);
    }

    @Test
    void readsFilesAsPeopleSaveAndTypeThem() throws IOException {
        Files.writeString(folder.resolve("bom.YML"), "\uFEFF" + STORY.replace("\n", "\r\n\r\n"));
        Files.writeString(folder.resolve("utf16.yaml"), STORY, StandardCharsets.UTF_16);
        Files.writeString(
                Files.createDirectory(folder.resolve("deep")).resolve("case.yaml"),
                "---\nVersion: '1'\nFAMILY: History\nTitle: Café\nSteps:\n- Send: no\n- model_calls: {no: 1}\n- Restart\n---\n");
        Files.writeString(folder.resolve("._bom.yml"), "\0");
        Files.writeString(folder.resolve("notes.txt"), "not: [a story");

        assertThat(StoryFiles.in(folder)).extracting(Story::title).containsExactly("Café", "Café", "Café");
    }

    @Test
    void refusesWhatCannotBeAStory() throws IOException {
        Path file = folder.resolve("a.yaml");
        assertThatThrownBy(() -> StoryFiles.in(file)).hasMessageEndingWith("no such file or folder.");
        assertThatThrownBy(() -> StoryFiles.in(folder)).hasMessageContaining("holds no story");
        assertRefused(STORY.getBytes(StandardCharsets.ISO_8859_1), "not in UTF-8");
        assertRefused(STORY.replace("version: 1", "version: 2").getBytes(UTF_8), ":1: the story has version 2");
        assertRefused("[".repeat(100_000).getBytes(UTF_8), "nested past 100 levels");
        assertRefused(new byte[(1 << 20) + 1], "larger than 1 MiB");
    }

    @Test
    void theSchemaHasTheKeysThatTheReaderTakes() throws IOException {
        try (InputStream in = Story.class.getResourceAsStream("/dev/turnproof/scenarios/story.schema.json")) {
            JsonObject definitions = JsonObject.parse(in.readAllBytes()).object("$defs");

            assertThat(definitions.object("reply").object("properties").fields().keySet())
                    .containsExactlyElementsOf(ModelScript.KEYS);
            for (StoryAction action : StoryAction.values()) {
                assertThat(definitions
                                .object(action + "Step")
                                .object("properties")
                                .fields()
                                .keySet())
                        .containsExactlyElementsOf(action.keys());
            }
        }
    }

    private void assertRefused(byte[] content, String cause) throws IOException {
        Path file = Files.write(folder.resolve("a.yaml"), content);
        assertThatThrownBy(() -> StoryFiles.in(file))
                .isInstanceOf(StoryException.class)
                .hasMessageContaining(cause);
    }
}
