package dev.turnproof.tck.internal.runtime.probe;

import static dev.turnproof.tck.internal.runtime.script.ScriptedModel.replyTo;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Answer;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.stage.Script;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One session, as one caller reaches it through one instance. Every call is a step of a failure's history. */
public final class Chat {
    private static final int MOST_EVENTS = 100_000;

    private final RuntimeProbe probe;
    private final Ledger ledger;
    private final String name;
    private final Scope scope;
    private final Via via;

    Chat(RuntimeProbe probe, Ledger ledger, String name, Scope scope, Via via) {
        this.probe = probe;
        this.ledger = ledger;
        this.name = name;
        this.scope = scope;
        this.via = via;
    }

    /** The same session through another instance, which is opened now. */
    public Chat via(Via other) {
        probe.runtime(other);
        return new Chat(probe, ledger, name, scope, other);
    }

    /** The same session id in the hands of somebody from another scope. */
    public Chat asStranger() {
        return new Chat(probe, ledger, name, probe.strangerScope(), via);
    }

    public TurnReport send(String prompt) {
        return send(prompt, null);
    }

    public TurnReport send(String prompt, @Nullable String requestId) {
        return start(prompt, requestId).end();
    }

    /** Sends each prompt, and expects the unscripted reply. */
    public Chat talk(String... prompts) {
        Arrays.stream(prompts).forEach(prompt -> send(prompt).says(replyTo(prompt)));
        return this;
    }

    public RunningCall start(String prompt) {
        return start(prompt, null);
    }

    public RunningCall start(String prompt, @Nullable String requestId) {
        if (!scope.equals(ledger.scope)) {
            // A stranger may be given a session of their own under the same id.
            probe.afterwards(() -> via(Via.FIRST).tryDelete());
        }
        String call = "send " + Show.text(prompt) + (requestId == null ? "" : " as request " + Show.text(requestId));
        return turn(call, prompt, runtime -> runtime.send(scope, ledger.sessionId, prompt, requestId));
    }

    /** Answers what the session last waited for. */
    public TurnReport answer(Answer answer) {
        return answer(questionId(), answer);
    }

    public TurnReport answer(String questionId, Answer answer) {
        String call = answer.text() != null
                ? "answer " + Show.text(answer.text())
                : answer.equals(Answer.APPROVE) ? "approve" : "deny";
        return turn(call, null, runtime -> runtime.answer(scope, ledger.sessionId, questionId, answer))
                .end();
    }

    public String questionId() {
        return ledger.questionId();
    }

    private RunningCall turn(String call, @Nullable String prompt, Function<AgentRuntime, TurnEnd> command) {
        AgentRuntime runtime = probe.runtime(via);
        Script script = probe.script();
        int step = script.step(actor(), call + " in " + name, Script.RUNNING);
        return new RunningCall(script, call, script.timing().start(() -> {
            Attempt<TurnEnd> attempt = Attempt.of(() -> command.apply(runtime));
            var ending = new TurnReport(call, attempt.value(), attempt.error());
            script.observe(step, ending.toString());
            if (scope.equals(ledger.scope)) {
                ledger.note(prompt, ending);
            }
            return ending;
        }));
    }

    public Attempt<String> tryCancel() {
        return attempt(
                "cancel",
                runtime -> {
                    runtime.cancel(scope, ledger.sessionId);
                    return "done";
                },
                String::valueOf);
    }

    public void cancel() {
        tryCancel().require("cancel");
    }

    public Attempt<String> tryDelete() {
        return attempt(
                "delete",
                runtime -> {
                    runtime.delete(scope, ledger.sessionId);
                    if (scope.equals(ledger.scope)) {
                        ledger.markDeleted();
                    }
                    return "done";
                },
                String::valueOf);
    }

    public void delete() {
        tryDelete().require("delete");
    }

    /** A session that does not exist reads as one with nothing in it. */
    public Attempt<SavedSession> tryRead() {
        return attempt(
                "read",
                runtime -> runtime.read(scope, ledger.sessionId).orElse(SavedSession.of(List.of())),
                session -> Show.count(session.history().size(), "message")
                        + (session.outcomes().isEmpty() ? "" : ", " + session.outcomes()));
    }

    public SavedSession read() {
        return tryRead().require("read");
    }

    public List<String> history() {
        return Dialogue.of(read().history());
    }

    public void expectHistory(List<String> expected) {
        Dialogue.expect("the stored history", history(), expected);
    }

    /** Every event after the cursor, over as many pages as it takes. */
    public Attempt<List<Activity>> tryEvents(@Nullable String cursor) {
        return attempt(
                "events" + (cursor == null ? "" : " after " + Show.text(cursor)) + " of",
                runtime -> page(runtime, cursor),
                events -> Show.count(events.size(), "event"));
    }

    public List<Activity> events() {
        return events(null);
    }

    public List<Activity> events(@Nullable String cursor) {
        return tryEvents(cursor).require("events");
    }

    private List<Activity> page(AgentRuntime runtime, @Nullable String start) {
        var events = new LinkedHashMap<String, Activity>();
        String cursor = start;
        for (var page = runtime.events(scope, ledger.sessionId, start);
                !page.isEmpty();
                page = runtime.events(scope, ledger.sessionId, cursor)) {
            for (Activity event : page) {
                cursor = event.cursor();
                if (cursor.equals(start) || events.put(cursor, event) != null || events.size() > MOST_EVENTS) {
                    throw new Violation("The event at " + Show.text(cursor) + " is given twice, or shares its cursor.");
                }
            }
        }
        return List.copyOf(events.values());
    }

    private <T> Attempt<T> attempt(String verb, Function<AgentRuntime, T> call, Function<T, String> describe) {
        AgentRuntime runtime = probe.runtime(via);
        Attempt<T> attempt = probe.watch(verb + " " + name, () -> Attempt.of(() -> call.apply(runtime)));
        probe.script()
                .step(
                        actor(),
                        verb + " " + name,
                        attempt.accepted().map(describe).orElse(attempt.error()));
        return attempt;
    }

    private String actor() {
        return (scope.equals(ledger.scope) ? "owner" : "stranger") + (via == Via.FIRST ? "" : " via " + via);
    }

    Ledger ledger() {
        return ledger;
    }
}
