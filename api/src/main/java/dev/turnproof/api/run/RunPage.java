package dev.turnproof.api.run;

import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import java.util.List;

/** Some events of a run, with the last number and state of its whole log at the same instant. */
public record RunPage(List<RunEvent> events, long lastSeq, boolean closed) {
    public RunPage {
        events = List.copyOf(events);
    }

    public static RunPage fromJson(JsonObject json) {
        return new RunPage(
                json.array("events").mapObjects(RunEvent::fromJson), json.integer("lastSeq"), json.bool("closed"));
    }

    /** Whether the log already holds events after this page. */
    public boolean hasMore() {
        return !events.isEmpty() && events.get(events.size() - 1).seq() < lastSeq;
    }

    public JsonObject toJson() {
        return JsonObject.EMPTY
                .with("events", JsonArray.of(events, RunEvent::toJson))
                .with("lastSeq", lastSeq)
                .with("closed", closed)
                .with("hasMore", hasMore());
    }
}
