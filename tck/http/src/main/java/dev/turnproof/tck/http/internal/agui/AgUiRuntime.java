package dev.turnproof.tck.http.internal.agui;

import static dev.turnproof.tck.http.internal.agent.AgentJson.object;
import static dev.turnproof.tck.http.internal.agent.AgentJson.string;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.http.internal.agent.AgentAddress;
import dev.turnproof.tck.http.internal.agent.AgentException;
import dev.turnproof.tck.http.internal.agent.AgentJson;
import dev.turnproof.tck.http.internal.agui.AgUiThreads.ClientThread;
import dev.turnproof.tck.http.internal.agui.AgUiThreads.Pause;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.ToolRunner;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An AG-UI endpoint as a runtime, for one life of its server. A session is a thread. There is no cancel: a client can
 * only hang up, and never learns what became of the run.
 */
public final class AgUiRuntime implements AgentRuntime {
    private static final JsonArray FRONT_END_TOOLS = JsonArray.of(JsonObject.EMPTY
            .with("name", LOOKUP.toolName())
            .with("description", LOOKUP.description())
            .with("parameters", LOOKUP.parameters()));
    private static final int MOST_RUNS_IN_A_TURN = 500;

    private final AgentAddress address;
    private final AgUiThreads threads;
    private final ToolRunner tools;
    private final Runnable onClose;

    public AgUiRuntime(AgentAddress address, AgUiThreads threads, ToolRunner tools, Runnable onClose) {
        this.address = address;
        this.threads = threads;
        this.tools = tools;
        this.onClose = onClose;
    }

    @Override
    public String create(Scope scope) {
        return AgentJson.newId();
    }

    @Override
    public TurnEnd send(Scope scope, String threadId, String prompt, @Nullable String requestId) {
        return end(
                threads.of(scope, threadId),
                threadId,
                follow(scope, prompting(scope, threadId, prompt, requestId == null ? AgentJson.newId() : requestId)));
    }

    /**
     * Messages that a client sends again would hide a server's loss of them, so a server that keeps them gets only the
     * new one. A thread's second prompt is the exception, since stock clients send everything and none may be doubled.
     */
    JsonObject prompting(Scope scope, String threadId, String prompt, String runId) {
        ClientThread thread = threads.of(scope, threadId);
        synchronized (thread) {
            boolean followsPlainTurn =
                    ++thread.prompts == 2 && thread.settled.size() == 2 && this.equals(thread.settledBy);
            var messages =
                    new ArrayList<>(!threads.serverKeepsMessages() || followsPlainTurn ? thread.settled : List.of());
            messages.add(AgUiMessages.message(runId + "-prompt", "user", prompt));
            return input(threadId, messages, thread.state).with("runId", runId);
        }
    }

    @Override
    public TurnEnd answer(Scope scope, String threadId, String interruptId, Answer answer) {
        ClientThread thread = threads.of(scope, threadId);
        JsonObject entry = Interrupts.resolve(threads.interrupt(interruptId), answer);
        JsonObject input;
        boolean isCurrent;
        Pause pause;
        synchronized (thread) {
            pause = thread.pauses.get(interruptId);
            isCurrent = pause != null && pause.equals(thread.open);
            List<JsonObject> resume = List.of(entry);
            if (pause != null && isCurrent && !pause.answers().containsKey(interruptId)) {
                Optional<String> next = pause.interrupts().stream()
                        .map(interrupt -> interrupt.string("id"))
                        .filter(id ->
                                !id.equals(interruptId) && !pause.answers().containsKey(id))
                        .findFirst();
                if (next.isPresent()) {
                    pause.answers().put(interruptId, entry);
                    return waitingFor(next.get());
                }
                resume = Stream.concat(pause.answers().values().stream(), resume.stream())
                        .toList();
            }
            input = (pause == null ? input(threadId, List.of(), thread.state) : pause.input())
                    .with("resume", JsonArray.of(resume));
        }
        AtomicInteger resumes = pause == null ? new AtomicInteger(1) : pause.resumes();
        resumes.incrementAndGet();
        AgUiRun run = follow(scope, input);
        if (run.outcome() == Outcome.COMPLETED && run.messages().lastReply().isEmpty()) {
            // AG-UI has no other way to say that a resume came too late, or that a denial ended the turn.
            if (resumes.get() > 1) {
                throw new AgentException("the run finished with nothing to say");
            }
            if (answer.equals(Answer.DENY)) {
                return end(thread, threadId, run).withOutcome(Outcome.DENIED);
            }
        }
        // The messages of a stale resume must not replace the client's newer ones.
        return end(isCurrent ? thread : new ClientThread(), threadId, run);
    }

    AgUiRun start(Scope scope, JsonObject input) {
        return new AgUiRun(address, scope, input);
    }

    /** Gives the first run that leaves no call to the front end. */
    private AgUiRun follow(Scope scope, JsonObject first) {
        String threadId = first.string("threadId");
        JsonObject input = first;
        for (int runs = 0; runs < MOST_RUNS_IN_A_TURN; runs++) {
            AgUiRun run = start(scope, input).readToEnd();
            threads.noteVersion(run.version());
            List<JsonObject> results = run.outcome() == Outcome.COMPLETED ? runFrontEndTools(run) : List.of();
            if (results.isEmpty()) {
                return run;
            }
            input = input(
                    threadId,
                    Stream.concat(run.messages().list().stream(), results.stream())
                            .toList(),
                    run.state());
        }
        throw new AgentException("the turn asked for the front end's tool in " + MOST_RUNS_IN_A_TURN + " runs");
    }

    private List<JsonObject> runFrontEndTools(AgUiRun run) {
        return run.messages().openCalls().stream()
                .filter(call -> threads.offersLookup()
                        && string(object(call, "function"), "name").equals(LOOKUP.toolName()))
                .map(call ->
                        result(string(object(call, "function"), "arguments")).with("toolCallId", string(call, "id")))
                .toList();
    }

    private JsonObject result(String arguments) {
        try {
            return AgUiMessages.message(AgentJson.newId(), "tool", tools.run(LOOKUP.toolName(), arguments));
        } catch (IllegalStateException failed) {
            String why = String.valueOf(failed.getMessage());
            return AgUiMessages.message(AgentJson.newId(), "tool", why).with("error", why);
        }
    }

    /** Only a completed turn joins the client's messages, so that the client adds no defect of its own. */
    private TurnEnd end(ClientThread thread, String threadId, AgUiRun run) {
        synchronized (thread) {
            thread.open = null;
            if (run.outcome() == Outcome.CANCELLED) {
                return TurnEnd.of(Outcome.CANCELLED);
            }
            thread.state = run.state();
            if (run.outcome() == Outcome.COMPLETED) {
                thread.settled = run.messages().list();
                thread.settledBy = this;
                return TurnEnd.completed(run.messages().lastReply());
            }
            if (run.interrupts().isEmpty()) {
                throw new AgentException("the run ended with an interrupt outcome that lists no interrupt");
            }
            var pause = new Pause(
                    input(threadId, run.messages().list(), run.state()),
                    run.interrupts(),
                    new LinkedHashMap<>(),
                    new AtomicInteger());
            for (JsonObject interrupt : run.interrupts()) {
                threads.note(interrupt);
                thread.pauses.put(interrupt.string("id"), pause);
            }
            thread.open = pause;
            return waitingFor(run.interrupts().get(0).string("id"));
        }
    }

    private static TurnEnd waitingFor(String interruptId) {
        return new TurnEnd(Outcome.WAITING, "", null, interruptId);
    }

    JsonObject input(String threadId, List<JsonObject> messages, Json state) {
        return JsonObject.EMPTY
                .with("threadId", threadId)
                .with("messages", JsonArray.of(messages))
                .with("state", state)
                .with("tools", threads.offersLookup() ? FRONT_END_TOOLS : JsonArray.EMPTY);
    }

    boolean serverKeepsMessages() {
        return threads.serverKeepsMessages();
    }

    @Override
    public void close() {
        onClose.run();
    }
}
