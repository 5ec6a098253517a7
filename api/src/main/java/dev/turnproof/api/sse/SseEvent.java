package dev.turnproof.api.sse;

/**
 * One whole event of a stream.
 *
 * @param type "message" unless the event named another
 * @param data its data lines, joined by LF
 * @param lastEventId the last id that the stream set, in this event or an earlier one; empty if none
 */
public record SseEvent(String type, String data, String lastEventId) {}
