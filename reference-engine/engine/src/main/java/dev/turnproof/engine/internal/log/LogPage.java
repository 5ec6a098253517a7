package dev.turnproof.engine.internal.log;

import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunPage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some entries of a log, with the last number and state of the whole log at the same instant. */
public record LogPage(List<Entry> entries, long lastSeq, boolean closed) {
    public @Nullable Payload last() {
        return entries.isEmpty() ? null : entries.get(entries.size() - 1).payload();
    }

    /** The first entries whose payloads fit that many bytes, and at least one. */
    public LogPage within(long bytes) {
        long left = bytes;
        for (int i = 0; i < entries.size(); i++) {
            left -= entries.get(i).payload().toJson().encodedSize();
            if (left < 0 && i > 0) {
                return new LogPage(List.copyOf(entries.subList(0, i)), lastSeq, closed);
            }
        }
        return this;
    }

    /** The page without its private parts. */
    public RunPage published() {
        return new RunPage(entries.stream().map(Entry::event).toList(), lastSeq, closed);
    }
}
