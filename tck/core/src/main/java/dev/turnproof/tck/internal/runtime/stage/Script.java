package dev.turnproof.tck.internal.runtime.stage;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;

import dev.turnproof.engine.model.Model;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.runtime.conversation.ConversationLog;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.ModelCall;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import dev.turnproof.tck.internal.runtime.script.ScriptedTools;
import dev.turnproof.tck.runtime.ToolRunner;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** One rule's model and tools, and its steps so far. */
public final class Script {
    /** What a step has come to until it is {@linkplain #observe observed}. */
    public static final String RUNNING = "still running";

    private final Timing timing;
    private final ScriptedModel model = new ScriptedModel();
    private final ScriptedTools tools = new ScriptedTools();
    private final ConversationLog log = new ConversationLog();
    private final List<Hold> holds = new CopyOnWriteArrayList<>();

    private final List<Step> steps = new CopyOnWriteArrayList<>();

    public Script(Trial trial) {
        timing = new Timing(trial, log);
        trial.historyFrom(() -> List.copyOf(steps));
    }

    public Timing timing() {
        return timing;
    }

    public ScriptedModel model() {
        return model;
    }

    public ScriptedTools tools() {
        return tools;
    }

    public ConversationLog log() {
        return log;
    }

    /** What a runtime is given, so that the log has its calls. */
    Model watchedModel() {
        return log.watch(model);
    }

    ToolRunner watchedTools() {
        return log.watch(tools);
    }

    /** A hold that is released when the rule ends, at the latest. */
    public Hold hold() {
        var hold = new Hold();
        holds.add(hold);
        return hold;
    }

    /** Holds the tool that is called with this query. */
    public Hold holdTool(String query) {
        Hold hold = hold();
        tools.hold(query, hold);
        return hold;
    }

    /** Makes the model answer the prompt with "Half", hold, and go on with " done". */
    public Hold holdReply(String prompt) {
        Hold hold = hold();
        model.on(prompt, reply().text("Half").hold(hold).text(" done"));
        return hold;
    }

    public void expectToolRuns(String query, int expected) {
        expectCount(
                "The tool for " + Show.text(query) + " ran",
                tools.executions(query).size(),
                expected);
    }

    public void expectModelCalls(String prompt, int expected) {
        expectCount(
                "For " + Show.text(prompt) + " the model was called",
                model.calls(prompt).size(),
                expected);
    }

    private static void expectCount(String what, int observed, int expected) {
        if (observed != expected) {
            throw new Violation(what + " " + Show.count(observed, "time") + ", not " + expected + ".");
        }
    }

    public ModelCall lastCall(String prompt) {
        return model.calls(prompt).stream()
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> new Violation(
                        "The model was never called with " + Show.text(prompt) + " as the last user message."));
    }

    /** Adds to the history that a failure shows, and returns the step's position there. */
    public synchronized int step(String actor, String call, String observed) {
        var step = new Step(actor, call, observed);
        // Asking again and again until something changes is one step.
        if (steps.isEmpty()
                || observed.equals(RUNNING)
                || !steps.get(steps.size() - 1).equals(step)) {
            steps.add(step);
        }
        return steps.size() - 1;
    }

    /** Fills in what a step came to, once that is known. */
    public synchronized void observe(int position, String observed) {
        Step step = steps.get(position);
        steps.set(position, new Step(step.actor(), step.call(), observed));
    }

    /** Releases every hold and waits for the calls that were left running, so that none reaches the next rule. */
    public void wrapUp() {
        holds.forEach(Hold::release);
        timing.awaitRunningCalls();
    }

    /** The same once the verdict is in. A call that is stuck by then is not waited out. */
    public void close() {
        holds.forEach(Hold::release);
        timing.endRunningCalls();
    }
}
