package dev.turnproof.tck.http.internal.probe;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.client.internal.Paths;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import java.util.ArrayList;
import java.util.List;

/** A run on the server. Its pages say what is stored, and streams are judged against them. */
public final class Run {

    private final WireProbe probe;
    private final WireChat chat;
    private final RunRef ref;

    Run(WireProbe probe, WireChat chat, String runId) {
        this.probe = probe;
        this.chat = chat;
        this.ref = new RunRef(chat.id(), probe.names().add("r", runId));
    }

    public WireChat chat() {
        return chat;
    }

    public RunRef ref() {
        return ref;
    }

    public String path() {
        return Paths.run(ref);
    }

    public String events() {
        return Paths.events(ref);
    }

    public String events(long afterSeq) {
        return Paths.events(ref, afterSeq);
    }

    public Reader read() {
        return chat.owner().stream(events());
    }

    public Reader readAfter(long seq) {
        return chat.owner().stream(events(seq));
    }

    /** As EventSource reconnects. */
    public Reader resume(long lastEventId) {
        return chat.owner().with("Last-Event-ID", lastEventId).stream(events());
    }

    /** All that is stored now. */
    public List<RunEvent> stored() {
        var events = new ArrayList<RunEvent>();
        for (long cursor = 0; ; ) {
            RunPage page = chat.owner().unrecorded().get(events(cursor)).as(RunPage::fromJson);
            events.addAll(page.events());
            if (!page.hasMore()) {
                return events;
            }
            long reached = events.get(events.size() - 1).seq();
            if (reached <= cursor) {
                throw new Violation(
                        "The page after event " + cursor + " has " + WireEvents.numbers(page.events()) + ".");
            }
            cursor = reached;
        }
    }

    /** All that is stored once the run has ended. It waits without a stream. */
    public List<RunEvent> ended() {
        probe.timing().expect(() -> stored().stream().anyMatch(RunEvent::terminal), "The run did not end.");
        return stored();
    }

    /** Waits until the run has asked its question, and gives a body that answers it. */
    public JsonObject answerBody(String text) {
        probe.timing().expect(() -> !questions().isEmpty(), "The run did not ask its question.");
        return JsonObject.EMPTY
                .with("interactionId", questions().get(0))
                .with("answer", Answer.of(text).toJson());
    }

    private List<String> questions() {
        return stored().stream()
                .map(RunEvent::payload)
                .filter(Payload.RunInterrupted.class::isInstance)
                .map(payload -> ((Payload.RunInterrupted) payload).interactionId())
                .toList();
    }

    /** The run in which the turn goes on. */
    public Run answer(String text) {
        return chat.runIn(chat.owner().call("POST", path() + "/answer", answerBody(text)));
    }

    /** The terminal event that the server answers with. */
    public RunEvent cancel() {
        return chat.owner().call("POST", path() + "/cancel", "").as(RunEvent::fromJson);
    }
}
