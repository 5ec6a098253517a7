package dev.turnproof.tck.internal.runtime.probe;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import dev.turnproof.tck.internal.runtime.stage.Runtimes;
import dev.turnproof.tck.internal.runtime.stage.Script;
import dev.turnproof.tck.internal.runtime.stage.Timing;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A rule's hold on any runtime. When the rule has passed, {@link TraceChecker} goes over each of its sessions. */
public final class RuntimeProbe {
    private final Trial trial;
    private final Script script;
    private final Runtimes runtimes;
    private final Scope scope;
    private final List<Chat> chats = new CopyOnWriteArrayList<>();
    private final List<Runnable> cleanUps = new CopyOnWriteArrayList<>();
    private @Nullable Scope strangerScope;
    private boolean closed;

    public RuntimeProbe(Trial trial) {
        this.trial = trial;
        script = new Script(trial);
        runtimes = Runtimes.of(trial, script);
        scope = trial.newScope();
        trial.afterRule(this::finish);
        trial.cleanUp(this::close);
    }

    public Script script() {
        return script;
    }

    public Timing timing() {
        return script.timing();
    }

    public ScriptedModel model() {
        return script.model();
    }

    public Effort effort() {
        return trial.effort();
    }

    public DeclaredLimits limits() {
        return trial.claims().limits();
    }

    public String newRequestId() {
        return limits().id(trial.subject().uniqueName());
    }

    public boolean has(Feature feature) {
        return runtimes.features().contains(feature);
    }

    public boolean has(Capability capability) {
        return runtimes.has(capability);
    }

    /** Ends the rule as not applicable unless the runtime claims all of these. */
    public RuntimeProbe require(Feature... features) {
        Arrays.stream(features).forEach(feature -> require(has(feature), feature.name()));
        return this;
    }

    public RuntimeProbe require(Capability... capabilities) {
        Arrays.stream(capabilities).forEach(capability -> require(has(capability), capability.name()));
        return this;
    }

    private static void require(boolean claimed, String name) {
        if (!claimed) {
            throw Undecided.notApplicable("the subject does not claim " + name);
        }
    }

    /** A new session in the rule's own scope. */
    public Chat newChat() {
        return newChat(Via.FIRST);
    }

    public Chat newChat(Via via) {
        return newChat(scope, via);
    }

    /** A new session in the scope that {@link Chat#asStranger()} uses. */
    public Chat newStrangersChat() {
        return newChat(strangerScope(), Via.FIRST);
    }

    private Chat newChat(Scope owner, Via via) {
        AgentRuntime runtime = runtime(via);
        String id =
                watch("create", () -> Attempt.of(() -> runtime.create(owner))).require("create");
        trial.announce(owner, id);
        var chat = new Chat(this, new Ledger(owner, id), "session " + (chats.size() + 1), owner, via);
        chats.add(chat);
        return chat;
    }

    /** The second instance where there may be one. */
    public Via otherInstance() {
        return has(Capability.SHARED) ? Via.SECOND : Via.FIRST;
    }

    public void restart() {
        script.step("kit", "restart", "");
        runtimes.restart();
    }

    /** Kills the process behind {@link Via#CHILD}. */
    public void kill() {
        script.step("kit", "kill " + Via.CHILD, "");
        runtimes.kill();
        script.wrapUp();
    }

    /** Expects what the model saw, system messages aside, when it was last called for this prompt. */
    public void expectModelSaw(String prompt, List<String> expected) {
        Dialogue.expect("the model's history for " + Show.text(prompt), modelSaw(prompt), expected);
    }

    public List<String> modelSaw(String prompt) {
        return Dialogue.of(script.lastCall(prompt).history());
    }

    public void expectToolRuns(String query, int expected) {
        script.expectToolRuns(query, expected);
    }

    public void expectModelCalls(String prompt, int expected) {
        script.expectModelCalls(prompt, expected);
    }

    /** Adds to the cleaning up, for what a rule has made by other means than a new chat. */
    void afterwards(Runnable cleanUp) {
        cleanUps.add(cleanUp);
    }

    /** Runs the trace checker and cleans up. The harness does so after a rule; call it to start afresh within one. */
    public void finish() {
        if (!closed) {
            script.wrapUp();
            Dialogue.expectPairedRequests(model());
            chats.stream()
                    .filter(chat -> !chat.ledger().isDeleted())
                    .forEach(chat -> new TraceChecker(this, chat.via(Via.FIRST)).check());
            close();
        }
    }

    private void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (runtimes) {
            script.wrapUp();
            cleanUps.forEach(Runnable::run);
            chats.stream()
                    .filter(chat -> !chat.ledger().isDeleted())
                    .forEach(chat -> chat.via(Via.FIRST).tryDelete());
        }
    }

    synchronized Scope strangerScope() {
        if (strangerScope == null) {
            strangerScope = trial.newScope();
        }
        return strangerScope;
    }

    AgentRuntime runtime(Via via) {
        return runtimes.get(via);
    }

    <T> T watch(String what, Supplier<T> call) {
        return trial.watch(() -> what, call);
    }
}
