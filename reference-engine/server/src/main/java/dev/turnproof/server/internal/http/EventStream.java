package dev.turnproof.server.internal.http;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.Runs;
import dev.turnproof.engine.subscription.RunListener;
import dev.turnproof.engine.subscription.Subscription;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.util.IteratingCallback;
import org.jspecify.annotations.Nullable;

/**
 * One reader of a run. Writes do not block, so a stream holds no thread. While the socket is full the subscription is
 * paused, so a slow reader holds one delivery, and the rest waits in the store.
 */
public final class EventStream extends IteratingCallback implements RunListener {

    private final Exchange exchange;
    private final Runs runs;
    private final Framing framing;
    private final Queue<Outbox.Parcel> unsent = new ArrayDeque<>();

    private @Nullable Subscription subscription;
    private boolean writing;
    private boolean paused;
    private boolean ended;

    private EventStream(Exchange exchange, Runs runs, Framing framing) {
        this.exchange = exchange;
        this.runs = runs;
        this.framing = framing;
    }

    /** Nothing is written before the subscription is granted, so that a refusal can still be answered with its status. */
    public static void open(Exchange exchange, Runs runs, RunRef run, long afterSeq, Framing framing) {
        new EventStream(exchange, runs, framing).open(run, afterSeq);
    }

    private void open(RunRef run, long afterSeq) {
        // Deliveries wait for this lock, so the opening comes first.
        synchronized (this) {
            subscription = runs.subscribe(run, afterSeq, this);
            exchange.set("Content-Type", framing.mediaType());
            exchange.set("X-Accel-Buffering", "no");
            if (!exchange.begin(HttpStatus.OK_200)) {
                ended = true;
                subscription.close();
                return;
            }
            queue(framing.opening());
            exchange.request.addFailureListener(this::abort);
            if (!exchange.commons.streams().add(this)) {
                end(framing.error(Problem.stopping()));
            }
        }
        flush();
    }

    @Override
    public void onEvents(List<RunEvent> events) {
        synchronized (this) {
            if (ended) {
                return;
            }
            var text = new StringBuilder();
            for (int i = 0; i < events.size() && !framing.finished(); i++) {
                framing.append(text, events.get(i));
            }
            if (framing.finished()) {
                end(text.toString());
            } else if (!text.isEmpty()) {
                queue(text.toString());
            }
        }
        flush();
    }

    @Override
    public void onEnd() {
        Optional<RunRef> sequel;
        synchronized (this) {
            if (ended) {
                return;
            }
            sequel = framing.sequel();
            if (sequel.isEmpty()) {
                end(framing.closing());
            }
        }
        sequel.ifPresent(this::follow);
        flush();
    }

    /** Outside the lock, which the timer that keeps all streams alive must never find held by a call to storage. */
    private void follow(RunRef run) {
        try {
            Subscription next = runs.subscribe(run, 0, this);
            synchronized (this) {
                subscription = next;
                paused = false;
                if (ended) {
                    next.close();
                }
            }
        } catch (RuntimeException e) {
            onError(e);
        }
    }

    @Override
    public void onError(RuntimeException error) {
        synchronized (this) {
            if (ended) {
                return;
            }
            end(framing.error(exchange.problem(error)));
        }
        flush();
    }

    boolean watchedClosely() {
        return framing.onLeaving().isPresent();
    }

    /** Keeps proxies from closing a quiet stream, and finds a reader that has left. */
    void keepAlive() {
        synchronized (this) {
            if (!ended && !writing && unsent.isEmpty()) {
                queue(framing.filler());
            }
        }
        flush();
    }

    private void queue(String text) {
        unsent.add(exchange.commons.outbox().hold(exchange, text.getBytes(StandardCharsets.UTF_8)));
    }

    private void end(String text) {
        queue(text);
        ended = true;
    }

    private void flush() {
        iterate();
        synchronized (this) {
            if (subscription != null && !paused && (writing || !unsent.isEmpty())) {
                paused = true;
                subscription.pause();
            }
        }
    }

    @Override
    protected Action process() {
        Outbox.Parcel next;
        boolean last;
        synchronized (this) {
            next = unsent.poll();
            writing = next != null;
            last = ended && unsent.isEmpty();
            if (next == null) {
                if (subscription != null && paused && !ended) {
                    paused = false;
                    subscription.resume();
                }
                return ended ? Action.SUCCEEDED : Action.IDLE;
            }
        }
        next.write(last, this);
        return Action.SCHEDULED;
    }

    @Override
    protected void onCompleted(@Nullable Throwable failure) {
        Subscription source;
        boolean left;
        synchronized (this) {
            source = subscription;
            left = !ended;
            ended = true;
            unsent.forEach(Outbox.Parcel::drop);
            unsent.clear();
        }
        if (source != null) {
            source.close();
        }
        exchange.commons.streams().remove(this);
        if (left) {
            framing.onLeaving().ifPresent(Runnable::run);
        }
        if (failure == null) {
            exchange.done.succeeded();
        } else {
            exchange.done.failed(failure);
        }
    }
}
