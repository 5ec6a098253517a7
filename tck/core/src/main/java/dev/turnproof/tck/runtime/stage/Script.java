package dev.turnproof.tck.runtime.stage;

import static dev.turnproof.tck.runtime.script.Reply.reply;

import dev.turnproof.tck.check.Trial;
import dev.turnproof.tck.evidence.Show;
import dev.turnproof.tck.evidence.Step;
import dev.turnproof.tck.evidence.Violation;
import dev.turnproof.tck.runtime.script.Hold;
import dev.turnproof.tck.runtime.script.ModelCall;
import dev.turnproof.tck.runtime.script.ScriptedModel;
import dev.turnproof.tck.runtime.script.ScriptedTools;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/** One rule's model and tools, the calls that it has left running, and its steps so far. */
public final class Script {
    /** What a step has come to until it is {@linkplain #observe observed}. */
    public static final String RUNNING = "still running";

    private static final Duration CHANCE = Duration.ofMillis(250);

    private final Trial trial;
    private final ScriptedModel model = new ScriptedModel();
    private final ScriptedTools tools = new ScriptedTools();
    private final List<Hold> holds = new CopyOnWriteArrayList<>();
    private final List<CompletableFuture<?>> running = new CopyOnWriteArrayList<>();
    private final List<Step> steps = new CopyOnWriteArrayList<>();

    public Script(Trial trial) {
        this.trial = trial;
        trial.historyFrom(() -> List.copyOf(steps));
    }

    public ScriptedModel model() {
        return model;
    }

    public ScriptedTools tools() {
        return tools;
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

    /** Makes a call on a thread of its own. */
    public <T> CompletableFuture<T> start(Supplier<T> call) {
        var result = new CompletableFuture<T>();
        var thread = new Thread(
                () -> {
                    try {
                        result.complete(call.get());
                    } catch (Throwable e) {
                        result.completeExceptionally(e);
                    }
                },
                "turnproof-" + trial.rule().id() + "-call");
        thread.setDaemon(true);
        running.add(result);
        thread.start();
        return result;
    }

    /** Starts the calls as nearly at once as threads can, and gives their results in the same order. */
    public <T> List<T> together(List<Supplier<T>> calls) {
        var gate = new Phaser(calls.size());
        List<CompletableFuture<T>> results = calls.stream()
                .map(call -> start(() -> {
                    gate.arriveAndAwaitAdvance();
                    return call.get();
                }))
                .toList();
        return results.stream()
                .map(result -> await("one of several simultaneous calls", result))
                .toList();
    }

    /** Waits for a call's result, and throws what it threw. No answer within the timeout is a hang. */
    public <T> T await(String what, CompletableFuture<T> call) {
        return trial.watch(() -> what, () -> {
            try {
                return call.get();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
            } catch (InterruptedException e) {
                throw abandoned();
            }
        });
    }

    /** Breaks the rule with this problem unless it happens within the timeout. */
    public void expect(CompletableFuture<?> happens, String problem) {
        if (!within(trial.timeout(), happens)) {
            throw late(problem);
        }
    }

    /** The same for what can only be seen by asking again. */
    public void expect(BooleanSupplier happened, String problem) {
        try {
            Awaitility.await()
                    .pollInSameThread()
                    .dontCatchUncaughtExceptions()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(5))
                    .atMost(trial.timeout().plus(trial.claims().limits().listLag()))
                    .until(happened::getAsBoolean);
        } catch (ConditionTimeoutException e) {
            throw late(problem);
        }
    }

    private Violation late(String problem) {
        return new Violation(problem + " The kit waited " + Show.duration(trial.timeout()) + ".");
    }

    /** Gives something a chance to happen that need not. A verdict never rests on its not happening in time. */
    public void allow(CompletableFuture<?> mayHappen) {
        within(CHANCE, mayHappen);
    }

    /** As {@link #allow}, for what a correct subject may need a poll or two to notice. */
    public void allowAmply(CompletableFuture<?> mayHappen) {
        within(trial.timeout().dividedBy(5), mayHappen);
    }

    private boolean within(Duration time, CompletableFuture<?> happens) {
        try {
            happens.get(time.toMillis(), TimeUnit.MILLISECONDS);
            return true;
        } catch (ExecutionException failed) {
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (InterruptedException e) {
            throw abandoned();
        }
    }

    private static CancellationException abandoned() {
        Thread.currentThread().interrupt();
        return new CancellationException("the rule was abandoned");
    }

    /** Releases every hold and waits for the calls that were left running, so that none reaches the next rule. */
    public void wrapUp() {
        holds.forEach(Hold::release);
        within(trial.timeout(), CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new)));
        running.clear();
    }
}
