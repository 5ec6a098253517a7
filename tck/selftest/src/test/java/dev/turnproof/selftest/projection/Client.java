package dev.turnproof.selftest.projection;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.tck.projection.Projector;
import dev.turnproof.tck.projection.ReferenceProjector;
import dev.turnproof.tck.projection.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A correct client with a fault in front of it, and the few moves that faults are made of. */
final class Client implements Projector {
    /** Takes a parsed event in the correct client's place. */
    interface Handler {
        List<Request> on(Client client, RunEvent event);
    }

    /** What the fault remembers. */
    final Map<Object, Object> memory = new HashMap<>();

    private final Handler handler;
    private final List<RunEvent> applied = new ArrayList<>();
    private ReferenceProjector correct = new ReferenceProjector();
    private JsonObject overrides = JsonObject.EMPTY;
    private boolean casting;

    Client(Handler handler) {
        this.handler = handler;
    }

    /** Reads a missing or mistyped text as JavaScript would after a cast. */
    Client casting() {
        casting = true;
        return this;
    }

    @Override
    public List<Request> accept(String sessionId, String text) {
        JsonObject json = JsonObject.parse(text);
        if (casting
                && json.string("type").equals("message.delta")
                && !json.object("payload").has("text")) {
            json = json.with("payload", JsonObject.EMPTY.with("text", "undefined"));
        }
        return handler.on(this, RunEvent.fromJson(json));
    }

    @Override
    public JsonObject view(String sessionId) {
        return correct.view(sessionId).withAll(overrides);
    }

    ActiveTurn turn(RunEvent event) {
        return correct.turn(event.sessionId());
    }

    long cursor(RunEvent event) {
        return turn(event).cursor(event.runId());
    }

    boolean isRepeat(RunEvent event) {
        return event.seq() <= cursor(event);
    }

    List<Request> apply(RunEvent event) {
        long before = cursor(event);
        List<Request> requests =
                correct.accept(event.sessionId(), event.toJson().toString());
        if (cursor(event) > before) {
            applied.add(event);
        }
        return requests;
    }

    List<Request> applyAs(RunEvent event, Payload payload) {
        return apply(new RunEvent(event.sessionId(), event.runId(), event.seq(), event.time(), payload));
    }

    /** Counts the event and shows nothing of it. */
    List<Request> swallow(RunEvent event) {
        return applyAs(event, new Payload.Unknown("nothing", JsonObject.EMPTY));
    }

    /** Moves the cursor to just before the event. */
    void skipTo(RunEvent event) {
        for (long seq = cursor(event) + 1; seq < event.seq(); seq++) {
            swallow(new RunEvent(event.sessionId(), event.runId(), seq, event.time(), event.payload()));
        }
    }

    /** Shows these fields from now on, whatever the correct view says. */
    List<Request> show(JsonObject fields) {
        overrides = overrides.withAll(fields);
        return List.of();
    }

    List<Request> showAgain(RunEvent event, String text) {
        return show(JsonObject.EMPTY.with("text", turn(event).text() + text));
    }

    void clear() {
        correct = new ReferenceProjector();
        applied.clear();
    }

    List<RunEvent> applied() {
        return applied;
    }
}
