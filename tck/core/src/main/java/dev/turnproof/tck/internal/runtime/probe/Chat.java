package dev.turnproof.tck.internal.runtime.probe;

import static dev.turnproof.tck.internal.runtime.script.ScriptedModel.replyTo;

import dev.turnproof.api.run.Answer;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.runtime.conversation.ConversationLog;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.conversation.Fact;
import dev.turnproof.tck.internal.runtime.conversation.ShownTurn;
import dev.turnproof.tck.internal.runtime.stage.Script;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One session, as one caller reaches it through one instance. Every call is recorded, to be judged and to be shown. */
public final class Chat {
    private static final int MOST_EVENTS = 100_000;

    private final RuntimeProbe probe;
    private final ConversationLog log;
    private final String name;
    private final Fact.SessionKey owners;
    private final Fact.SessionKey key;
    private final Via via;

    /** @param key differs from the owner's for a stranger */
    Chat(RuntimeProbe probe, String name, Fact.SessionKey owners, Fact.SessionKey key, Via via) {
        this.probe = probe;
        this.name = name;
        this.owners = owners;
        this.key = key;
        this.via = via;
        log = probe.script().log();
    }

    /** The same session through another instance, which is opened now. */
    public Chat via(Via other) {
        probe.runtime(other);
        return new Chat(probe, name, owners, key, other);
    }

    /** The same session id in the hands of somebody from another scope. */
    public Chat asStranger() {
        return new Chat(probe, name, owners, new Fact.SessionKey(probe.strangerScope(), key.id()), via);
    }

    /** A new session of a stranger's, who knows what this one waits for. */
    public Chat neighbour() {
        Chat own = probe.newStrangersChat(via);
        return new Chat(probe, own.name, owners, own.key, via);
    }

    public Fact.SessionKey key() {
        return key;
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
        // A stranger may be given a session of their own under the same id.
        probe.remember(this);
        return turn(
                "send " + Show.text(prompt) + (requestId == null ? "" : " as request " + Show.text(requestId)),
                new Fact.Sent(key, via, prompt, requestId),
                runtime -> runtime.send(key.scope(), key.id(), prompt, requestId));
    }

    /** What the owner's session last waited for. */
    public Fact.Question question() {
        return log.question(owners, false);
    }

    public Fact.Question earlierQuestion() {
        return log.question(owners, true);
    }

    public TurnReport answer(Answer answer) {
        return startAnswer(question(), answer).end();
    }

    public RunningCall startAnswer(Fact.Question question, Answer answer) {
        String call = answer.text() != null
                ? "answer " + Show.text(answer.text())
                : answer.equals(Answer.APPROVE) ? "approve" : "deny";
        return turn(
                call + (question.equals(question()) ? "" : " under the id " + Show.text(question.id())),
                new Fact.Answered(key, via, question, answer),
                runtime -> runtime.answer(key.scope(), key.id(), question.id(), answer));
    }

    private RunningCall turn(String call, Fact asked, Function<AgentRuntime, TurnEnd> command) {
        AgentRuntime runtime = probe.runtime(via);
        Script script = probe.script();
        int step = script.step(actor(), call + " in " + name, Script.RUNNING);
        int at = log.add(asked);
        return new RunningCall(script, call, script.timing().start(() -> {
            Attempt<TurnEnd> attempt = Attempt.of(() -> command.apply(runtime));
            var report = new TurnReport(call, attempt.value(), attempt.error());
            log.add(new Fact.Told(at, attempt.value(), attempt.error()));
            script.observe(step, report.toString());
            return report;
        }));
    }

    /** For a caller that leaves a held turn held until {@link RunningCall#allowCancel()} has returned. */
    public Attempt<String> tryCancel() {
        return cancel(true);
    }

    /** For a caller that lets the turn go on in the same instant. */
    public Attempt<String> raceToCancel() {
        return cancel(false);
    }

    private Attempt<String> cancel(boolean patient) {
        return command("cancel", new Fact.CancelAsked(key, via, patient), runtime -> {
            try {
                runtime.cancel(key.scope(), key.id());
            } catch (UnsupportedOperationException outOfReach) {
                // Whether it had to reach this turn is for the judge to say.
                throw new IllegalStateException(outOfReach.getMessage(), outOfReach);
            }
        });
    }

    public Attempt<String> tryDelete() {
        probe.requireDelete();
        return command("delete", new Fact.DeleteAsked(key), runtime -> runtime.delete(key.scope(), key.id()));
    }

    public void delete() {
        tryDelete().require("delete");
    }

    /** A session that does not exist reads as one with nothing in it. */
    public Attempt<SavedSession> tryRead() {
        probe.requireRead();
        return attempt(
                "read",
                new Fact.Looked(key),
                runtime -> runtime.read(key.scope(), key.id()).orElse(SavedSession.of(List.of())),
                Fact.Stored::new,
                session -> Show.count(session.history().size(), "message")
                        + (session.outcomes().isEmpty() ? "" : ", " + session.outcomes()));
    }

    public SavedSession read() {
        return tryRead().require("read");
    }

    public List<String> history() {
        return Dialogue.of(read().history());
    }

    /** Reads all that the runtime can give back of the session, for the judge. */
    public Chat look() {
        if (probe.canRead()) {
            tryRead();
        }
        if (probe.has(Feature.EVENTS)) {
            tryEvents(null);
        }
        return this;
    }

    /** Every event after the cursor, over as many pages as it takes. */
    public Attempt<List<Activity>> tryEvents(@Nullable String cursor) {
        return attempt(
                "events" + (cursor == null ? "" : " after " + Show.text(cursor)) + " of",
                new Fact.Looked(key),
                runtime -> page(runtime, cursor),
                (at, events) -> new Fact.Replayed(at, cursor, events),
                events -> Show.count(events.size(), "event"));
    }

    public List<Activity> events() {
        return events(null);
    }

    public List<Activity> events(@Nullable String cursor) {
        return tryEvents(cursor).require("events");
    }

    /** Stops at an event that comes again, which the judge objects to. */
    private List<Activity> page(AgentRuntime runtime, @Nullable String start) {
        var events = new ArrayList<Activity>();
        var cursors = new HashSet<>(Collections.singleton(start));
        for (var page = runtime.events(key.scope(), key.id(), start);
                !page.isEmpty() && events.size() < MOST_EVENTS;
                page = runtime.events(key.scope(), key.id(), ShownTurn.cursorAfter(events))) {
            for (Activity event : page) {
                events.add(event);
                if (!cursors.add(event.cursor())) {
                    return events;
                }
            }
        }
        return events;
    }

    private Attempt<String> command(String verb, Fact asked, Consumer<AgentRuntime> call) {
        Function<AgentRuntime, String> done = runtime -> {
            call.accept(runtime);
            return "done";
        };
        return attempt(verb, asked, done, (at, unused) -> new Fact.Acknowledged(at), String::valueOf);
    }

    private <T> Attempt<T> attempt(
            String verb,
            Fact asked,
            Function<AgentRuntime, T> call,
            BiFunction<Integer, T, Fact> result,
            Function<T, String> describe) {
        AgentRuntime runtime = probe.runtime(via);
        int at = log.add(asked);
        Attempt<T> attempt = probe.watch(verb + " " + name, () -> Attempt.of(() -> call.apply(runtime)));
        log.add(attempt.accepted().map(value -> result.apply(at, value)).orElse(new Fact.Refused(at, attempt.error())));
        probe.script()
                .step(
                        actor(),
                        verb + " " + name,
                        attempt.accepted().map(describe).orElse(attempt.error()));
        return attempt;
    }

    private String actor() {
        return (key.scope().equals(probe.ownersScope()) ? "owner" : "stranger")
                + (via == Via.FIRST ? "" : " via " + via);
    }
}
