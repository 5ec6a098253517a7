package dev.turnproof.tck.http.internal.agui;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.runtime.TestTool.TRANSFER;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.http.internal.agent.AgentJson;
import dev.turnproof.tck.http.internal.agent.AgentProbe;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.conversation.Circumstance;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.runtime.Feature;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;

/** What AG-UI 1.0 says about endings and interrupts. */
public interface AgUiRules extends Contract {
    @Tag("terminal")
    @Rule(
            id = "TERM-451",
            text = "An AG-UI run ends with one RUN_FINISHED or with RUN_ERROR, also when its model fails in mid-reply.",
            cause = "an exception that only closes the stream, or a finally block that always sends RUN_FINISHED",
            phase = Phase.RUNTIME,
            since = 2)
    default void runHasOneEnding(AgentProbe probe) {
        probe.script().model().on("fail", reply().text("Half").fail(ModelFailure.REQUEST));

        AgUiRun plain = prompt(probe, AgentJson.newId(), "one");
        AgUiRun failed = prompt(probe, AgentJson.newId(), "fail");

        probe.script().lastCall("fail");
        if (!plain.endings().equals(List.of(AgUiRun.FINISHED))) {
            throw new Violation("A run whose model answered ended with " + plain + ".");
        }
        // An error may come late, after a RUN_FINISHED, but nothing may follow it.
        if (!failed.failed()
                || failed.endings().indexOf(AgUiRun.ERROR) < failed.endings().size() - 1) {
            throw new Violation("A run whose model failed ended with " + failed + ".");
        }
    }

    @Tag("revision")
    @Rule(
            id = "REV-451",
            text =
                    "While an AG-UI thread has an open interrupt, a run without a resume, or with an unknown one, fails.",
            cause = "a server that does not look up the thread's open interrupts before it starts a run",
            phase = Phase.RUNTIME,
            since = 2)
    default void openInterruptBlocksOtherInput(AgentProbe probe) {
        if (!probe.driver(AgUiRuntime.class).serverKeepsMessages()) {
            throw Undecided.notApplicable("the server keeps no thread, so only its client knows what is open");
        }
        String thread = AgentJson.newId();
        AgUiRun waiting = interrupted(probe, thread);
        AgUiRuntime driver = probe.driver(AgUiRuntime.class);
        JsonObject unknown =
                resuming(driver, thread, waiting, waiting.interrupts().get(0).with("id", AgentJson.newId()));

        objectionToRun(probe, "resume with an unknown interrupt id", unknown).ifPresent(problem -> {
            throw new Violation(problem);
        });
        JsonObject next = driver.prompting(probe.owner(), thread, "next", AgentJson.newId());
        objectionToRun(probe, "run \"next\" with no resume", next).ifPresent(problem -> {
            throw probe.wronglyAccepted(Circumstance.PROMPT_WHILE_WAITING, problem);
        });
        probe.script().expectToolRuns("rent", 0);
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-451",
            text = "An AG-UI resume is safe to send again: its tool does not run a second time.",
            cause = "a resume that is acted on from its payload alone, with no record that its interrupt is settled",
            phase = Phase.RUNTIME,
            since = 2)
    default void resumeIsSafeToReplay(AgentProbe probe) {
        String thread = AgentJson.newId();
        AgUiRun waiting = interrupted(probe, thread);
        AgUiRuntime driver = probe.driver(AgUiRuntime.class);
        JsonObject resume =
                resuming(driver, thread, waiting, waiting.interrupts().get(0));
        probe.call("approve", () -> driver.start(probe.owner(), resume).readToEnd());
        probe.script().expectToolRuns("rent", 1);

        probe.attempt(
                "owner",
                "send the same resume again",
                () -> driver.start(probe.owner(), resume).readToEnd());

        probe.script().expectToolRuns("rent", 1);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-451",
            text =
                    "An AG-UI interrupt is resumed only on its own thread: after a restart, its id is of no use to another scope.",
            cause = "a suspended run that is loaded by the interrupt's id alone, with its owner known only in memory",
            phase = Phase.RESTART,
            since = 2)
    default void interruptBelongsToItsThread(AgentProbe probe) {
        probe.require(Capability.DURABLE);
        Scope stranger = probe.stranger();
        AgUiRun waiting = interrupted(probe, AgentJson.newId());
        probe.restart();
        AgUiRuntime driver = probe.driver(AgUiRuntime.class);
        JsonObject resume = driver.input(AgentJson.newId(), List.of(), JsonObject.EMPTY)
                .with(
                        "resume",
                        JsonArray.of(Interrupts.resolve(waiting.interrupts().get(0), Answer.APPROVE)));

        probe.attempt(
                "stranger",
                "approve on a thread of their own",
                () -> driver.start(stranger, resume).readToEnd());

        probe.script().expectToolRuns("rent", 0);
    }

    private static AgUiRun prompt(AgentProbe probe, String thread, String prompt) {
        AgUiRuntime driver = probe.driver(AgUiRuntime.class);
        JsonObject input = driver.prompting(probe.owner(), thread, prompt, AgentJson.newId());
        return probe.call(
                "run " + Show.text(prompt),
                () -> driver.start(probe.owner(), input).readToEnd());
    }

    private static AgUiRun interrupted(AgentProbe probe, String thread) {
        probe.require(Feature.APPROVALS);
        probe.script().model().on("pay", reply().call(TRANSFER, "rent"));
        AgUiRun run = prompt(probe, thread, "pay");
        if (run.failed() || run.interrupts().isEmpty()) {
            throw new Violation("A call of transfer raised no interrupt. The run ended with " + run + ".");
        }
        return run;
    }

    private static JsonObject resuming(AgUiRuntime driver, String thread, AgUiRun waiting, JsonObject interrupt) {
        return driver.input(thread, waiting.messages().list(), waiting.state())
                .with("resume", JsonArray.of(Interrupts.resolve(interrupt, Answer.APPROVE)));
    }

    /** Empty for a refusal. An error status is one too, since it leaves a client in no doubt. */
    private static Optional<String> objectionToRun(AgentProbe probe, String what, JsonObject input) {
        AgUiRuntime driver = probe.driver(AgUiRuntime.class);
        return probe.attempt(
                        "owner", what, () -> driver.start(probe.owner(), input).readToEnd())
                .filter(run -> !run.failed())
                .map(run -> "The interrupt was open, and the run ended with " + run + " instead of RUN_ERROR.");
    }
}
