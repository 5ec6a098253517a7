package dev.turnproof.tck.http.internal.a2a;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.http.internal.a2a.A2aContexts.Context;
import dev.turnproof.tck.http.internal.agent.AgentAddress;
import dev.turnproof.tck.http.internal.agent.AgentException;
import dev.turnproof.tck.http.internal.agent.AgentJson;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * An A2A agent as a runtime, for one life of its server. A session is a context and a turn is a task. There is no read,
 * because an agent need not keep any message in a task's history.
 */
public final class A2aRuntime implements AgentRuntime {
    private final AgentAddress address;
    private final AgentCard card;
    private final A2aContexts contexts;
    private final Runnable onClose;

    public A2aRuntime(AgentAddress address, AgentCard card, A2aContexts contexts, Runnable onClose) {
        this.address = address;
        this.card = card;
        this.contexts = contexts;
        this.onClose = onClose;
    }

    A2aClient client(Scope scope) {
        return new A2aClient(address, card, scope);
    }

    @Override
    public String create(Scope scope) {
        String sessionId = AgentJson.newId();
        contexts.of(scope, sessionId);
        return sessionId;
    }

    @Override
    public TurnEnd send(Scope scope, String sessionId, String prompt, @Nullable String requestId) {
        Context context = contexts.of(scope, sessionId);
        JsonObject message =
                A2aClient.message(requestId == null ? AgentJson.newId() : requestId, A2aClient.text(prompt));
        if (!scope.equals(context.owner)) {
            return end(client(scope)
                    .send(message.with("contextId", context.id.getNow(null)))
                    .untilSettled());
        }
        var task = new CompletableFuture<String>();
        CompletableFuture<String> before = context.latestTask;
        context.latestTask = task;
        TaskView view;
        try {
            view = start(context, message);
        } catch (RuntimeException refused) {
            var unused = before.thenAccept(task::complete);
            throw refused;
        }
        task.complete(view.state().id());
        return end(view.untilSettled());
    }

    /** Where the server names contexts, a second message must wait for the name that the first one gets. */
    private TaskView start(Context context, JsonObject message) {
        synchronized (context.naming) {
            if (!context.id.isDone()) {
                TaskView first = client(context.owner).send(message);
                context.id.complete(first.state().contextId());
                return first;
            }
        }
        return client(context.owner).send(message.with("contextId", context.id.join()));
    }

    @Override
    public TurnEnd answer(Scope scope, String sessionId, String questionId, Answer answer) {
        if (contexts.isSuperseded(questionId)) {
            throw new AgentException("not sent: an A2A answer names only its task, which by now waits for another one");
        }
        String text = answer.text();
        boolean approves = answer.equals(Answer.APPROVE);
        JsonObject message = text != null
                ? A2aClient.message(AgentJson.newId(), A2aClient.text(text))
                : A2aClient.message(
                        AgentJson.newId(),
                        A2aClient.text(approves ? "approve" : "deny"),
                        JsonObject.EMPTY.with("data", JsonObject.EMPTY.with("approved", approves)));
        // A context that has no name yet is not the task's, and leaving the field out would mean the task's own.
        String contextId = contexts.of(scope, sessionId).id.getNow(sessionId);
        TaskState task = client(scope)
                .send(message.with("taskId", A2aContexts.taskOf(questionId)).with("contextId", contextId))
                .untilSettled();
        contexts.noteAnswered(questionId);
        return end(task);
    }

    private TurnEnd end(TaskState task) {
        if (task.is(Outcome.WAITING)) {
            return new TurnEnd(Outcome.WAITING, "", null, contexts.question(task.id()));
        }
        return task.is(Outcome.COMPLETED)
                ? TurnEnd.completed(task.reply())
                : TurnEnd.of(task.outcome().orElseThrow());
    }

    @Override
    public void cancel(Scope scope, String sessionId) {
        String task = contexts.of(scope, sessionId).latestTask.join();
        if (task.isEmpty()) {
            throw new AgentException("not sent: the context has no task to cancel");
        }
        client(scope).cancel(task);
    }

    @Override
    public void close() {
        onClose.run();
    }
}
