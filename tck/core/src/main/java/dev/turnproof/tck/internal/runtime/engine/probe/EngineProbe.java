package dev.turnproof.tck.internal.runtime.engine.probe;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.errorOf;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectOutcome;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.engine.Runs;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.Sessions;
import dev.turnproof.engine.Turns;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import dev.turnproof.tck.internal.runtime.stage.Engines;
import dev.turnproof.tck.internal.runtime.stage.Script;
import dev.turnproof.tck.internal.runtime.stage.TappedStore;
import dev.turnproof.tck.internal.runtime.stage.Timing;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A rule's hold on reference engines over the subject's store. Afterwards, {@link LogChecker} goes over every session. */
public final class EngineProbe {
    private final Trial trial;
    private final Script script;
    private final Engines engines;
    private final EngineRecorder recorder;
    private final Scope scope;
    private final Set<String> damaged = ConcurrentHashMap.newKeySet();
    private @Nullable Scope strangerScope;

    public EngineProbe(Trial trial) {
        this.trial = trial;
        script = new Script(trial);
        engines = new Engines(trial, script);
        recorder = new EngineRecorder(trial, script);
        scope = trial.newScope();
        trial.afterRule(this::check);
        trial.cleanUp(this::cleanUp);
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

    public Engines engines() {
        return engines;
    }

    public Scope scope() {
        return scope;
    }

    /** The first engine, in the rule's scope. */
    public ScopedEngine first() {
        return via(Via.FIRST, scope);
    }

    /** Another engine on the same storage, which has nothing cached. */
    public ScopedEngine second() {
        return via(Via.SECOND, scope);
    }

    /** The first engine, in another scope. */
    public synchronized ScopedEngine stranger() {
        strangerScope = strangerScope == null ? trial.newScope() : strangerScope;
        return via(Via.FIRST, strangerScope);
    }

    private ScopedEngine via(Via via, Scope of) {
        return recorder.around(engines.engine(via), of, (of.equals(scope) ? "engine " : "stranger on ") + via);
    }

    public Sessions sessions() {
        return first().sessions();
    }

    public Turns turns() {
        return first().turns();
    }

    public Runs runs() {
        return first().runs();
    }

    /** The first engine's store. */
    public TappedStore store() {
        return engines.tap(Via.FIRST);
    }

    /** A new session in which each of these prompts has been a completed turn. */
    public String newSession(String... prompts) {
        String id = sessions().create("Turnproof").id();
        Arrays.stream(prompts).forEach(prompt -> expectOutcome(turns().submit(id, prompt), COMPLETED));
        return id;
    }

    /** A session with a tool call in its history, which is so large that the next turn compacts it. */
    public String newFullSession() {
        model().setContextWindow(Model.DEFAULT_CONTEXT_WINDOW);
        model().on("fill", reply().call(LOOKUP, "facts"), reply().text("A long reply. ".repeat(150)));
        String id = newSession("fill");
        model().setContextWindow(600);
        return id;
    }

    /** Starts a turn, and waits until it has come to the hold. */
    public RunRef startUntil(String sessionId, String prompt, Hold hold) {
        RunRef run = runs().send(Send.of(sessionId, prompt));
        script.timing().expect(hold.reached(), "The turn " + Show.text(prompt) + " never comes to its model or tool.");
        return run;
    }

    public List<RunEvent> events(RunRef run) {
        return runs().events(run, 0, Limits.EVENT_PAGE).events();
    }

    public EventCollector subscribe(ScopedEngine engine, RunRef run, long afterSeq) {
        var collector = new EventCollector(script);
        trial.cleanUp(engine.runs().subscribe(run, afterSeq, collector));
        return collector;
    }

    /** An id for a session or a request, within the store's limits. */
    public String id(String name) {
        return trial.claims().limits().id(name);
    }

    /** Gives the engines a new folder as their state root. */
    public Path useStateRoot() {
        Path root = trial.subject().workspace().newDirectory();
        engines.configure(builder -> builder.stateRoot(root));
        return root;
    }

    public StoredSession stored(String sessionId) {
        return store().sessions(scope)
                .read(sessionId)
                .orElseThrow(() -> new Violation("The session is not in the store."));
    }

    /** Rewrites a stored session behind the engine's back. */
    public void rewrite(String sessionId, UnaryOperator<JsonObject> change) {

        StoredSession stored = stored(sessionId);
        store().sessions(scope).update(Session.of(change.apply(stored.session().json())), stored.revision());
        script.step("kit", "rewrite the stored session", "");
    }

    /** As {@link #rewrite}, for a change after which the session cannot be checked. */
    public void damage(String sessionId, UnaryOperator<JsonObject> change) {
        damaged.add(sessionId);
        rewrite(sessionId, change);
    }

    /** Ends the first engine as a kill would. The next call opens a new one. */
    public void crash() {
        script.step("kit", "crash engine " + Via.FIRST, "");
        engines.crash(Via.FIRST);
    }

    /** Has the first engine settle the scope. The result is always true, for use in a condition. */
    public boolean recover() {
        script.step("engine " + Via.FIRST, "recover", "");
        return trial.watch(() -> "recover", () -> {
            engines.engine(Via.FIRST).recover(scope);
            return true;
        });
    }

    public void skip(Duration time) {
        script.step("kit", "let " + time.toSeconds() + " s pass", "");
        engines.clock().skip(time);
    }

    /** Expects something that comes from the catalog, after the lag that the store has declared. */
    public void expectListed(String what, List<String> expected, Supplier<List<String>> observe) {
        if (!trial.claims().limits().listLag().isZero()) {
            script.timing()
                    .expect(() -> observe.get().equals(expected), "In the end, " + what + " is not " + expected + ".");
        }
        Dialogue.expect(what, observe.get(), expected);
    }

    /** The last request of a turn with this prompt. */
    public ModelRequest lastRequest(String prompt) {
        return script.lastCall(prompt).request();
    }

    private void check() {
        script.wrapUp();
        Dialogue.expectPairedRequests(model());
        store().heal();
        for (EngineRecorder.Made made : recorder.sessions()) {
            ScopedEngine engine = via(Via.FIRST, made.scope());
            if (!damaged.contains(made.sessionId())) {
                engine.sessions()
                        .readExisting(made.sessionId())
                        .ifPresent(session -> new LogChecker(engine, session).check(recorder.results()));
            }
        }
    }

    private void cleanUp() {
        try (engines) {
            script.wrapUp();
            if (!recorder.sessions().isEmpty()) {
                store().heal();
            }
            recorder.sessions()
                    .forEach(made -> errorOf(
                            () -> via(Via.FIRST, made.scope()).sessions().delete(made.sessionId())));
        }
    }
}
