package dev.turnproof.tck.http.internal.proxy;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.sse.SseEvent;

/**
 * One server-sent event: a run's event, or a signal about the connection.
 *
 * @param id what a reader would now send as {@code Last-Event-ID}
 */
public record Frame(String type, String id, String data) {

    public static final Frame DONE = new Frame("stream.done", "", "{}");
    public static final Frame ERROR = new Frame("stream.error", "", "{\"status\":503,\"code\":\"stopping\"}");

    private static final String UNNAMED = "message";

    public static Frame of(RunEvent event) {
        return new Frame(UNNAMED, String.valueOf(event.seq()), event.toJson().toString());
    }

    static Frame of(SseEvent event) {
        return new Frame(event.type(), event.lastEventId(), event.data());
    }

    public boolean isSignal() {
        return type.startsWith("stream.");
    }

    public RunEvent event() {
        return RunEvent.parse(data);
    }

    /** As it goes over the wire. */
    public String text() {
        return (type.equals(UNNAMED) ? "" : "event: " + type + "\n")
                + (isSignal() || id.isEmpty() ? "" : "id: " + id + "\n")
                + "data: " + data.replace("\n", "\ndata: ") + "\n\n";
    }
}
