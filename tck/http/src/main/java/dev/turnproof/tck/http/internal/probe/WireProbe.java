package dev.turnproof.tck.http.internal.probe;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.client.internal.Paths;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.http.internal.ServerAddress;
import dev.turnproof.tck.http.subject.ServerFixture;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.Reply;
import dev.turnproof.tck.internal.runtime.stage.Runtimes;
import dev.turnproof.tck.internal.runtime.stage.Script;
import dev.turnproof.tck.internal.runtime.stage.Timing;
import dev.turnproof.tck.runtime.TestTool;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A rule's hold on a server. It deletes the sessions that the rule made, and touches no other. */
public final class WireProbe {

    /** A run whose model has said "Half" and waits to say " done". */
    public record Held(Run run, Hold hold) {}

    /** How much text a held run has. */
    public static final int HALF = "Half".length();

    private final Trial trial;
    private final ServerFixture fixture;
    private final Script script;
    private final Runtimes runtimes;
    private final WireNames names = new WireNames();
    private final String ownersToken;
    private final String strangersToken;
    private Via via = Via.FIRST;
    private @Nullable URI server;

    public WireProbe(Trial trial) {
        if (!(trial.subject().fixture() instanceof ServerFixture serverFixture)) {
            throw Undecided.notApplicable("the fixture starts no server");
        }

        this.trial = trial;
        fixture = serverFixture;
        script = new Script(trial);
        runtimes = Runtimes.of(trial, script);
        ownersToken = tokenFor(serverFixture, trial, trial.newScope());
        strangersToken = tokenFor(serverFixture, trial, trial.newScope());
        trial.cleanUp(runtimes);
        trial.cleanUp(script::wrapUp);
    }

    private static String tokenFor(ServerFixture fixture, Trial trial, Scope scope) {
        return fixture.token(trial.subject().storage(), scope);
    }

    public Trial trial() {
        return trial;
    }

    public Script script() {
        return script;
    }

    public Timing timing() {
        return script.timing();
    }

    public WireCaller owner() {
        return anonymous("owner").with("Authorization", "Bearer " + ownersToken);
    }

    /** Has a valid token of another scope. */
    public WireCaller stranger() {
        return anonymous("stranger").with("Authorization", "Bearer " + strangersToken);
    }

    public WireCaller anonymous(String name) {
        return new WireCaller(this, name, Map.of());
    }

    public WireChat newChat() {
        return newChat(owner(), JsonObject.EMPTY);
    }

    public WireChat newChat(WireCaller owner, JsonObject fields) {
        String id = owner.call(
                        "POST",
                        Paths.SESSIONS,
                        fields.with("name", "Turnproof " + trial.rule().id()))
                .as(json -> json.string("id"));
        trial.cleanUp(() -> owner.unrecorded().call("DELETE", Paths.session(id), ""));
        return new WireChat(this, owner, id);
    }

    /** A prompt that no other turn has, and that the model answers with these steps. */
    public String prompt(Reply... steps) {
        String prompt = trial.subject().uniqueName();
        script.model().on(prompt, steps);
        return prompt;
    }

    /** A run in a new session. */
    public Run start(Reply... steps) {
        return newChat().send(prompt(steps));
    }

    /** A run that has completed. */
    public Run finished(String text) {
        Run run = start(reply().text(text));
        WireEvents.expectEnding("A reader of pages", run.ended(), "run.completed");
        return run;
    }

    public Held held() {
        Hold hold = script.hold();
        Run run = start(reply().text("Half").hold(hold).text(" done"));
        script.timing().expect(hold.reached(), "The run did not call the model.");
        return new Held(run, hold);
    }

    /** A run that asks a question, and a prompt's second step that says "Thanks". */
    public Run asking() {
        return start(reply().text("First").call(TestTool.ASK_USER, "Which?"), reply().text("Thanks"));
    }

    /** From now on the server is in a process that {@link #kill} can end. */
    public void moveToChild() {
        trial.require(Capability.DURABLE, Capability.KILLABLE);
        runtimes.restart();
        reopen(Via.CHILD);
    }

    /** Kills the server. The next request starts it again. */
    public void kill() {
        script.step("kit", "kill the server, and start it again", "");
        runtimes.kill();
        reopen(Via.FIRST);
    }

    /** Stops the server in good order. The next request starts it again. */
    public void restart() {
        script.step("kit", "stop the server, and start it again", "");
        runtimes.restart();
        reopen(Via.FIRST);
    }

    private synchronized void reopen(Via next) {
        via = next;
        server = null;
    }

    synchronized URI server() {
        if (server == null) {
            runtimes.get(via);
            server = ServerAddress.read(trial.subject().storage());
        }
        return server;
    }

    ServerFixture fixture() {
        return fixture;
    }

    String ownersToken() {
        return ownersToken;
    }

    WireNames names() {
        return names;
    }
}
