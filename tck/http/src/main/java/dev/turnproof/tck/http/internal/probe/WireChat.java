package dev.turnproof.tck.http.internal.probe;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.client.internal.Paths;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;

/** A session on the server. */
public final class WireChat {

    private final WireProbe probe;
    private final WireCaller owner;
    private final String id;

    WireChat(WireProbe probe, WireCaller owner, String id) {
        this.probe = probe;
        this.owner = owner;
        this.id = probe.names().add("s", id);
    }

    public static JsonObject prompt(String text) {
        return JsonObject.EMPTY.with("prompt", text);
    }

    public String id() {
        return id;
    }

    public String path() {
        return Paths.session(id);
    }

    public WireCaller owner() {
        return owner;
    }

    public Conversation read() {
        return owner.unrecorded().get(path()).as(Conversation::fromJson);
    }

    public Run send(String prompt) {
        return runIn(trySend(prompt(prompt)));
    }

    public Response trySend(Object body) {
        return owner.call("POST", path() + "/runs", body);
    }

    /** The run that an accepted command names. */
    public Run runIn(Response accepted) {
        return run(accepted.as(json -> json.string("runId")));
    }

    public Run run(String runId) {
        return new Run(probe, this, runId);
    }

    /** Counts the turns that have ended, the active one and those queued. */
    public void expectTurns(int expected) {
        Conversation session = read();
        int turns = session.turns().size() + session.queue().size() + (session.activeTurn() == null ? 0 : 1);
        if (turns != expected) {
            throw new Violation("The session has " + Show.count(turns, "turn") + ", not " + expected + ".");
        }
    }
}
