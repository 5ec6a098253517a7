package dev.turnproof.selftest.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.tck.TranscriptContract;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.pipe.CommandFixture;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The transcript rules over the pipe, on a command that keeps its messages in a map. */
class TranscriptPortTest {
    private static final String ADAPTER = """
            const held = new Map();
            const [key, limits] = [eval(process.argv[2]), JSON.parse(process.argv[3])];
            const checked = (messages) => {
              if (messages.some((message) => message.role === "tool")) throw new Error("no such role");
              return messages;
            };
            const ops = {
              hello: () => ({protocol: 1, ports: ["transcripts"], capabilities: ["save", "append", "scopes", "list", "latest"], limits}),
              "transcript.load": (r) => ({messages: held.get(key(r))?.messages ?? []}),
              "transcript.latest": (r) => ({messages: r.count ? ops["transcript.load"](r).messages.slice(-r.count) : []}),
              "transcript.save": (r) => (held.set(key(r), {...r, messages: checked(r.messages)}), {}),
              "transcript.append": (r) => ops["transcript.save"]({...r, messages: [...ops["transcript.load"](r).messages, ...r.messages]}),
              "transcript.delete": (r) => (held.delete(key(r)), {}),
              "transcript.list": (r) => ({keys: [...held.values()].filter((one) => one.scope === r.scope).map((one) => one.key)}),
            };
            let rest = "";
            process.stdin.setEncoding("utf8").on("data", (chunk) => {
              const lines = (rest + chunk).split("\\n");
              rest = lines.pop();
              for (const request of lines.map((line) => JSON.parse(line))) {
                try {
                  console.log(JSON.stringify({id: request.id, ok: ops[request.op](request)}));
                } catch (error) {
                  console.log(JSON.stringify({id: request.id, error: {code: "storage", message: error.message}}));
                }
              }
            });
            """;
    private static final String SCOPED = "r => JSON.stringify([r.scope, r.key])";

    @TempDir
    Path directory;

    @Test
    void storeThatRefusesWhatItDeclaresPasses() throws IOException {
        List<RuleResult> results = check(SCOPED, "{\"refusedMessages\": [\"tool\"]}", ".*");

        assertThat(results)
                .filteredOn(result -> result.status() != Status.NOT_APPLICABLE)
                .allSatisfy(result ->
                        assertThat(result.status()).as(result.message()).isEqualTo(Status.PASSED))
                .extracting(result -> result.rule().id())
                .contains("HIST-303", "HIST-304", "HIST-325", "SCOPE-320", "CAT-301")
                .doesNotContain("HIST-341");
    }

    @Test
    void refusalThatIsNotDeclaredFails() throws IOException {
        assertThat(check(SCOPED, "{}", "HIST-341").get(0).message()).contains("HIST-341 broken", "no such role");
    }

    @Test
    void keyWithoutTheScopeFails() throws IOException {
        assertThat(check("r => r.key", "{}", "SCOPE-320").get(0).message())
                .contains("load(\"scope2\", \"id1\")", "is surplus");
    }

    private List<RuleResult> check(String key, String limits, String rules) throws IOException {
        Path adapter = Files.writeString(directory.resolve("adapter.cjs"), ADAPTER);
        var command = new CommandFixture("node '%s' '%s' '%s'".formatted(adapter, key, limits));
        try (Check check = Check.open(command, Settings.DEFAULT.withEffort(Effort.QUICK))) {
            return RuleInfo.allIn(TranscriptContract.class).stream()
                    .filter(rule -> rule.id().matches(rules))
                    .map(check::run)
                    .toList();
        }
    }
}
