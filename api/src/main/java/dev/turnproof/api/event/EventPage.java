package dev.turnproof.api.event;

import java.util.List;

/** Some events of a log, with the last number and state of the whole log at the same instant. */
public record EventPage(List<StoredEvent> events, long lastSeq, boolean closed) {
    /** How an unknown log reads. */
    public static final EventPage EMPTY = new EventPage(List.of(), 0, false);

    public EventPage {
        events = List.copyOf(events);
    }
}
