package dev.turnproof.selftest.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.turnproof.tck.RuntimeContract;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.pipe.CommandFixture;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A runtime that shares no code with ours, over the pipe. */
class NodeRuntimeTest {
    @Test
    void keepsEveryRuleButThoseForASecondInstance() throws InterruptedException {
        try {
            new ProcessBuilder("node", "--version").start().waitFor();
        } catch (IOException missing) {
            abort("Node is not installed");
        }
        var command = new CommandFixture("node ../../examples/node-runtime/adapter.js");
        try (Check check = Check.open(command, Settings.DEFAULT.withEffort(Effort.QUICK))) {
            assertThat(RuleInfo.allIn(RuntimeContract.class).stream()
                            .map(check::run)
                            .filter(result -> result.status() != Status.PASSED)
                            .map(RuleResult::message))
                    .containsOnly(
                            "the subject does not claim SHARED",
                            "OpenAI's Chat Completions demands no reasoning data back");
        }
    }
}
