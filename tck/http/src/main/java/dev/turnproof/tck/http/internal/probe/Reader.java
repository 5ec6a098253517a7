package dev.turnproof.tck.http.internal.probe;

import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.client.internal.Incoming;
import dev.turnproof.tck.http.internal.proxy.Frame;
import dev.turnproof.tck.http.internal.proxy.Frames;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.runtime.stage.Timing;
import java.io.IOException;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** One connection's stream, with no recovery. It reads only when asked, so a reader that is left alone stalls. */
public final class Reader implements AutoCloseable {

    /** No rule's run is near this long, so a stream that goes on is one that repeats for ever. */
    private static final int MOST_FRAMES = 20_000;

    private final Incoming incoming;
    private final Frames source;
    private final Duration timeout;
    private final Consumer<String> history;
    private final List<Frame> frames = new ArrayList<>();
    private final List<RunEvent> events = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private boolean ended;

    Reader(Incoming incoming, Duration timeout, Consumer<String> history) {
        this.incoming = incoming;
        this.source = new Frames(incoming);
        this.timeout = timeout;
        this.history = history;
    }

    public String location() {
        return incoming.headers().firstValue("Location").orElse("");
    }

    /** All that has been read, signals too. */
    public List<Frame> frames() {
        return List.copyOf(frames);
    }

    public List<RunEvent> events() {
        return List.copyOf(events);
    }

    /** The last number read, or 0. */
    public long cursor() {
        return events.isEmpty() ? 0 : events.get(events.size() - 1).seq();
    }

    /** Reads until the deltas so far have at least this many characters. */
    public Reader untilText(int characters) {
        return until(() -> text.length() >= characters, "the text that the model had sent");
    }

    public Reader until(String type) {
        return until(
                () -> !events.isEmpty() && events.get(events.size() - 1).type().equals(type), type);
    }

    public List<RunEvent> untilTerminal() {
        return until(() -> !events.isEmpty() && events.get(events.size() - 1).terminal(), "a terminal event")
                .events();
    }

    /** Reads until the server ends the stream, or the connection breaks. */
    public List<RunEvent> untilEnd() {
        return until(() -> ended, "its end").events();
    }

    private Reader until(BooleanSupplier reached, String what) {
        try {
            while (!reached.getAsBoolean()) {
                if (ended || frames.size() > MOST_FRAMES) {
                    String how = ended ? "ended" : "went on and on";
                    throw new Violation(
                            "The stream " + how + " after " + WireEvents.numbers(events) + ", without " + what + ".");
                }
                readFrame();
            }
            return this;
        } catch (HttpTimeoutException e) {
            throw new Violation("The stream gave " + WireEvents.numbers(events) + " but not " + what
                    + ". The kit waited " + Show.duration(timeout) + ".");
        } finally {
            history.accept(WireEvents.numbers(events) + (ended ? ", end" : ""));
        }
    }

    private void readFrame() throws HttpTimeoutException {
        try {
            Frame frame = source.next(timeout);
            if (frame == null) {
                ended = true;
                return;
            }
            frames.add(frame);
            if (!frame.isSignal()) {
                RunEvent event = frame.event();
                events.add(event);
                text.append(WireEvents.text(List.of(event)));
            }
        } catch (JsonException e) {
            throw new Violation("After " + WireEvents.numbers(events) + " the stream gave a frame that is no event: "
                    + e.getMessage() + ".");
        } catch (HttpTimeoutException e) {
            throw e;
        } catch (IOException e) {
            ended = true;
        } catch (InterruptedException e) {
            throw Timing.abandoned();
        }
    }

    /** Drops the connection. */
    @Override
    public void close() {
        incoming.close();
    }
}
