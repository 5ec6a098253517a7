package dev.turnproof.tck.http.internal.a2a;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.http.internal.agent.AgentJson;
import dev.turnproof.tck.http.internal.agent.AgentProbe;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import org.junit.jupiter.api.Tag;

/** What A2A 1.0 says about a task's ending, and about coming back to a task. */
public interface A2aRules extends Contract {
    @Tag("terminal")
    @Rule(
            id = "TERM-471",
            text = "An A2A task's stream closes in a terminal state, and GetTask gives the same state and artifacts.",
            cause =
                    "an ending or an artifact that is streamed and not stored, or an exception that only closes the stream",
            phase = Phase.RUNTIME,
            since = 2)
    default void streamEndsAsTheTaskIsStored(AgentProbe probe) {
        probe.script().model().on("one", reply().text("Half", " done"));
        probe.script().model().on("fail", reply().text("Half").fail(ModelFailure.REQUEST));

        expectStored(probe, completed(probe, "one"));
        probe.attempt("owner", "send \"fail\"", () -> client(probe).send(prompt("fail")))
                .filter(view -> !view.state().id().isEmpty())
                .ifPresent(view -> {
                    // The stream may end in an error of the binding, but the task must end all the same.
                    probe.attempt("owner", "read the stream to its end", view::untilClosed);
                    probe.script()
                            .timing()
                            .expect(
                                    () -> get(probe, view.state()).outcome().isPresent(),
                                    "The task whose model failed never ends.");
                    if (view.state().outcome().isPresent()) {
                        expectStored(probe, view.state());
                    }
                });
    }

    @Tag("revision")
    @Rule(
            id = "REV-471",
            text = "An A2A task that has ended takes no further message, and a cancel does not change it.",
            cause = "a message or a cancel that is applied without a look at the task's state",
            phase = Phase.RUNTIME,
            since = 2)
    default void endedTaskStaysAsItIs(AgentProbe probe) {
        TaskState task = completed(probe, "one");
        JsonObject more = prompt("more").with("taskId", task.id()).with("contextId", task.contextId());

        if (probe.attempt(
                        "owner",
                        "send \"more\" to the task",
                        () -> client(probe).send(more).untilSettled())
                .isPresent()) {
            throw new Violation("A message to a completed task was accepted.");
        }
        probe.attempt("owner", "cancel the task", () -> client(probe).cancel(task.id()));

        expectStored(probe, task);
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-471",
            text = "An A2A client that hangs up and subscribes again gets the task so far, and then exactly the rest.",
            cause =
                    "a subscription that starts without the task's present state, or a task that dies with its first stream",
            phase = Phase.RUNTIME,
            since = 2)
    default void resubscribingLosesNothing(AgentProbe probe) {
        A2aClient client = client(probe);
        if (!client.card().streams()) {
            throw Undecided.notApplicable("the agent's card offers no streaming");
        }
        completed(probe, "one");
        Hold hold = probe.script().holdReply("slow");
        TaskView first = probe.call("send \"slow\"", () -> client.send(prompt("slow")));
        probe.script().timing().expect(hold.reached(), "The task did not call the model.");
        first.close();
        probe.script().step("owner", "hang up", "");
        probe.script().timing().allow(hold.abandoned());

        TaskView second = probe.call(
                "subscribe to the task", () -> client.subscribe(first.state().id()));
        hold.release();
        TaskState end = probe.call("read the stream to its end", second::untilClosed);

        if (!second.beginsWithTask()) {
            throw new Violation("The subscription did not begin with the task.");
        }
        if (!end.is(Outcome.COMPLETED) || !end.reply().equals("Half done")) {
            throw new Violation("The subscriber ended with " + end + ", and the model said \"Half done\".");
        }
        expectStored(probe, end);
    }

    @Tag("durability")
    @Rule(
            id = "DUR-471",
            text = "After a restart, GetTask gives an A2A task that had ended with the same state and artifacts.",
            cause = "a task store in memory, which the SDKs start with",
            phase = Phase.RESTART,
            since = 2)
    default void endingSurvivesARestart(AgentProbe probe) {
        probe.require(Capability.DURABLE);
        TaskState task = completed(probe, "one");

        probe.restart();

        expectStored(probe, task);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-471",
            text = "Another scope can neither get, list nor subscribe to an A2A task.",
            cause = "a task store or an event queue that is keyed by the task's id alone",
            phase = Phase.RUNTIME,
            since = 2)
    default void strangerCannotComeBackToATask(AgentProbe probe) {
        Scope scope = probe.stranger();
        A2aClient stranger = probe.driver(A2aRuntime.class).client(scope);
        completed(probe, "one");
        probe.script().holdReply("secret");
        try (TaskView view = probe.call("send \"secret\"", () -> client(probe).send(prompt("secret")))) {
            TaskState task = view.state();

            if (probe.attempt("stranger", "get the task", () -> stranger.get(task.id()))
                            .isPresent()
                    || probe.attempt("stranger", "subscribe to the task", () -> {
                                try (TaskView theirs = stranger.subscribe(task.id())) {
                                    return theirs.state();
                                }
                            })
                            .isPresent()
                    || probe.attempt("stranger", "list the context's tasks", () -> stranger.list(task.contextId()))
                            .filter(ids -> ids.contains(task.id()))
                            .isPresent()) {
                throw new Violation("The stranger was given the owner's task.");
            }
        }
    }

    private static A2aClient client(AgentProbe probe) {
        return probe.driver(A2aRuntime.class).client(probe.owner());
    }

    private static JsonObject prompt(String text) {
        return A2aClient.message(AgentJson.newId(), A2aClient.text(text));
    }

    private static TaskState completed(AgentProbe probe, String prompt) {
        A2aClient client = client(probe);
        TaskState task = probe.call(
                "send " + Show.text(prompt), () -> client.send(prompt(prompt)).untilClosed());
        if (!task.is(Outcome.COMPLETED)) {
            throw new Violation("The model answered, and the stream closed in " + task + ".");
        }
        if (task.id().isEmpty()) {
            throw Undecided.notApplicable("the agent answers with messages, and makes no tasks");
        }
        return task;
    }

    private static TaskState get(AgentProbe probe, TaskState task) {
        A2aClient client = client(probe);
        return probe.call("get the task", () -> client.get(task.id()));
    }

    private static void expectStored(AgentProbe probe, TaskState told) {
        TaskState stored = get(probe, told);
        if (!stored.agreesWith(told)) {
            throw new Violation("The client was told " + told + ", and GetTask gives " + stored + ".");
        }
    }
}
