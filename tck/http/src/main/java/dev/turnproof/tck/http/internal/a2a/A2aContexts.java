package dev.turnproof.tck.http.internal.a2a;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.http.internal.agent.AgentJson;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** What the clients of one agent remember, which outlives a restart of its server. A stranger knows every id in it. */
public final class A2aContexts {
    private final Map<String, Context> contexts = new ConcurrentHashMap<>();
    private final Map<String, String> latestQuestions = new ConcurrentHashMap<>();
    private volatile boolean serverNamesThem;

    /** One session of the kit's. */
    static final class Context {
        final Scope owner;
        final CompletableFuture<String> id = new CompletableFuture<>();
        final Object naming = new Object();
        volatile CompletableFuture<String> latestTask = CompletableFuture.completedFuture("");

        Context(Scope owner) {
            this.owner = owner;
        }
    }

    Context of(Scope scope, String sessionId) {
        return contexts.computeIfAbsent(sessionId, unused -> {
            var context = new Context(scope);
            if (!serverNamesThem) {
                context.id.complete(sessionId);
            }
            return context;
        });
    }

    /** For a server that refuses a context id of the client's making. */
    public void letServerNameThem() {
        serverNamesThem = true;
    }

    /** Gives the task's present wait an id, which A2A does not. It stays the same until it has been answered. */
    String question(String taskId) {
        return latestQuestions.computeIfAbsent(taskId, unused -> AgentJson.newId() + " " + taskId);
    }

    static String taskOf(String question) {
        return question.substring(question.indexOf(' ') + 1);
    }

    boolean isSuperseded(String question) {
        return !latestQuestions.getOrDefault(taskOf(question), question).equals(question);
    }

    void noteAnswered(String question) {
        latestQuestions.remove(taskOf(question), question);
    }
}
