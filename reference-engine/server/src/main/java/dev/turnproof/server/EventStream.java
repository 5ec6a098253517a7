package dev.turnproof.server;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.engine.subscription.RunListener;
import dev.turnproof.engine.subscription.Subscription;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import org.eclipse.jetty.util.IteratingCallback;
import org.jspecify.annotations.Nullable;

/**
 * One reader of one run. Writes do not block, so a stream holds no thread. While the socket is full the subscription
 * is paused, so a slow reader holds one write and one delivery, and the rest waits in the store.
 */
final class EventStream extends IteratingCallback implements RunListener {

    private static final int WRITE_CHARACTERS = 32 << 10;

    private final Exchange exchange;
    private final OpenStreams streams;
    private final Queue<RunEvent> backlog = new ArrayDeque<>();

    private @Nullable Subscription subscription;
    private boolean paused;
    private String filler = Frames.OPENING;
    private @Nullable String ending;
    private boolean endingSent;

    EventStream(Exchange exchange, OpenStreams streams) {
        this.exchange = exchange;
        this.streams = streams;
    }

    /** Nothing is written before the subscription is granted, so that a refusal can still be answered with its status. */
    void open(Function<RunListener, Subscription> subscribe) {
        // Deliveries wait for this lock. They could not be paused yet, and would pile up in the backlog.
        synchronized (this) {
            subscription = subscribe.apply(this);
            exchange.set("Content-Type", Exchange.EVENT_STREAM);
            exchange.set("X-Accel-Buffering", "no");
            exchange.request.addFailureListener(this::abort);
            if (!streams.add(this)) {
                ending = Frames.error(Problem.stopping());
            }
        }
        flush();
    }

    @Override
    public void onEvents(List<RunEvent> events) {
        synchronized (this) {
            if (ending == null) {
                backlog.addAll(events);
            }
        }
        flush();
    }

    @Override
    public void onEnd() {
        endWith(Frames.DONE);
    }

    @Override
    public void onError(RuntimeException error) {
        endWith(Frames.error(Problem.of(error)));
    }

    /** Keeps proxies from closing a quiet stream, and finds a reader that has left. */
    void keepAlive() {
        synchronized (this) {
            filler = filler.isEmpty() ? Frames.KEEP_ALIVE : filler;
        }
        flush();
    }

    private void endWith(String signal) {
        synchronized (this) {
            ending = ending == null ? signal : ending;
        }
        flush();
    }

    private void flush() {
        iterate();
        synchronized (this) {
            if (subscription != null && !paused && !backlog.isEmpty()) {
                paused = true;
                subscription.pause();
            }
        }
    }

    @Override
    protected Action process() {
        String text;
        boolean last;
        synchronized (this) {
            if (endingSent) {
                return Action.SUCCEEDED;
            }
            text = subscription == null ? "" : takeText(subscription);
            last = endingSent;
        }
        if (text.isEmpty()) {
            return Action.IDLE;
        }
        exchange.response.write(last, ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8)), this);
        return Action.SCHEDULED;
    }

    private String takeText(Subscription source) {
        var text = new StringBuilder(filler);
        filler = "";
        while (!backlog.isEmpty() && text.length() < WRITE_CHARACTERS) {
            Frames.append(text, backlog.remove());
        }
        if (backlog.isEmpty() && ending != null) {
            text.append(ending);
            endingSent = true;
        } else if (backlog.isEmpty() && paused) {
            paused = false;
            source.resume();
        }
        return text.toString();
    }

    @Override
    protected void onCompleted(@Nullable Throwable failure) {
        Subscription source;
        synchronized (this) {
            source = subscription;
            backlog.clear();
        }
        if (source != null) {
            source.close();
        }
        streams.remove(this);
        if (failure == null) {
            exchange.done.succeeded();
        } else {
            exchange.done.failed(failure);
        }
    }
}
