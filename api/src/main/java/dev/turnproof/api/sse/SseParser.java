package dev.turnproof.api.sse;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns the bytes of one stream into events, however the bytes are split. An event comes out only at its blank line,
 * so one that the end of the stream cuts off never does. The {@code retry} field is ignored. Not thread-safe.
 */
public final class SseParser {
    private static final String DEFAULT_TYPE = "message";
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final int maxEventBytes;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final StringBuilder data = new StringBuilder();
    private int dataBytes;
    private String type = "";
    private String lastEventId = "";
    private boolean firstLine = true;
    private boolean afterCarriageReturn;

    /** @param maxEventBytes how large an event's data lines and the line being read may be together */
    public SseParser(int maxEventBytes) {
        this.maxEventBytes = maxEventBytes;
    }

    /** Consumes the buffer and returns the events that it completes. */
    public List<SseEvent> feed(ByteBuffer chunk) {
        byte[] bytes = new byte[chunk.remaining()];
        chunk.get(bytes);
        return feed(bytes, 0, bytes.length);
    }

    /**
     * Returns the events that these bytes complete.
     *
     * @throws SseLimitException if an event grows past the limit
     */
    public List<SseEvent> feed(byte[] bytes, int offset, int length) {
        var events = new ArrayList<SseEvent>();
        int start = offset;
        int end = offset + length;
        // CR and LF are never part of a longer UTF-8 character, so lines are found before they are decoded.
        for (int at = lineEnd(bytes, start, end); at < end; at = lineEnd(bytes, start, end)) {
            if (!(afterCarriageReturn && at == start && bytes[at] == '\n')) {
                extendLine(bytes, start, at);
                endLine(events);
            }
            afterCarriageReturn = bytes[at] == '\r';
            start = at + 1;
        }
        afterCarriageReturn &= start == end;
        extendLine(bytes, start, end);
        return events;
    }

    private static int lineEnd(byte[] bytes, int from, int end) {
        for (int i = from; i < end; i++) {
            if (bytes[i] == '\n' || bytes[i] == '\r') {
                return i;
            }
        }
        return end;
    }

    private void extendLine(byte[] bytes, int from, int to) {
        if ((long) dataBytes + line.size() + (to - from) > maxEventBytes) {
            throw new SseLimitException(maxEventBytes);
        }
        line.write(bytes, from, to - from);
    }

    private void endLine(List<SseEvent> events) {
        int size = line.size();
        String text = line.toString(StandardCharsets.UTF_8);
        line.reset();
        if (firstLine && text.startsWith(BYTE_ORDER_MARK)) {
            text = text.substring(1);
        }
        firstLine = false;
        if (text.isEmpty()) {
            dispatch(events);
        } else {
            readField(text, size);
        }
    }

    private void readField(String text, int size) {
        int colon = text.indexOf(':');
        String name = colon < 0 ? text : text.substring(0, colon);
        String value = colon < 0 ? "" : text.substring(text.startsWith(" ", colon + 1) ? colon + 2 : colon + 1);
        switch (name) {
            case "data" -> {
                data.append(value).append('\n');
                dataBytes += size;
            }
            case "event" -> type = value;
            case "id" -> lastEventId = value.indexOf('\0') < 0 ? value : lastEventId;
            default -> {}
        }
    }

    private void dispatch(List<SseEvent> events) {
        if (data.length() > 0) {
            events.add(new SseEvent(
                    type.isEmpty() ? DEFAULT_TYPE : type, data.substring(0, data.length() - 1), lastEventId));
        }
        data.setLength(0);
        dataBytes = 0;
        type = "";
    }
}
