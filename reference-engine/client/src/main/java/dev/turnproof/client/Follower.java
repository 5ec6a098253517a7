package dev.turnproof.client;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.Effect;
import dev.turnproof.api.run.Reducer;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.run.TurnStatus;
import dev.turnproof.api.sse.SseEvent;
import dev.turnproof.api.sse.SseParser;
import dev.turnproof.client.internal.Incoming;
import dev.turnproof.client.internal.Paths;
import java.io.IOException;
import java.util.Objects;
import java.util.function.BiFunction;

/** Follows one turn. Only events decide when it is over: a stream that ends, breaks or signals is opened again. */
final class Follower {

    private static final int LARGEST_FRAME = Limits.RECORD_BYTES + 1024;

    private final Transport transport;
    private final SessionCache cache;
    private final String sessionId;
    private final TurnListener listener;
    private final BiFunction<RunRef, Long, RunPage> pages;
    private final Backoff backoff;
    private ActiveTurn view;

    Follower(
            Transport transport,
            SessionCache cache,
            String sessionId,
            ActiveTurn view,
            TurnListener listener,
            BiFunction<RunRef, Long, RunPage> pages) {
        this.transport = transport;
        this.cache = cache;
        this.sessionId = sessionId;
        this.view = view;
        this.listener = listener;
        this.pages = pages;
        this.backoff = new Backoff(transport.patience());
    }

    ActiveTurn follow() {
        try {
            while (!view.status().finished()) {
                if (view.status() != TurnStatus.WAITING) {
                    connect();
                } else if (!readPage()) {
                    // A replay passes questions that were answered long ago, so only one with nothing after it counts.
                    break;
                }
            }
            return view;
        } catch (InterruptedException e) {
            throw UnreachableException.interrupted(e);
        }
    }

    private void connect() throws InterruptedException {
        RunRef run = run();
        var request = transport.get(Paths.events(run, cursor())).setHeader("Accept", "text/event-stream");
        try (Incoming stream = transport.open(request)) {
            if (stream.status() / 100 == 2) {
                read(stream, run);
                return;
            }
            var refusal = ApiException.of(stream.status(), stream.rest(transport.silence()));
            if (!ApiException.passing(refusal.status())) {
                cache.drop(sessionId);
                throw refusal;
            }
            backoff.pause(refusal);
        } catch (IOException e) {
            backoff.pause(e);
        }
    }

    /** Returns when this run has nothing more to give for now. */
    private void read(Incoming stream, RunRef run) throws IOException, InterruptedException {
        long opened = System.nanoTime();
        var parser = new SseParser(LARGEST_FRAME);
        try {
            for (byte[] bytes = stream.next(transport.silence());
                    bytes != null;
                    bytes = stream.next(transport.silence())) {
                for (SseEvent frame : parser.feed(bytes, 0, bytes.length)) {
                    if (!frame.type().startsWith("stream.") && !applyLive(frame)) {
                        readPage();
                        throw new IOException("the stream skipped or damaged event " + (cursor() + 1));
                    }
                    if (view.status().finished() || view.status() == TurnStatus.WAITING || !run.equals(run())) {
                        return;
                    }
                }
            }
            throw new IOException("the stream ended before the run did");
        } finally {
            // A quiet run behind a proxy that closes idle connections is not failing.
            if (System.nanoTime() - opened > Backoff.LONGEST.toNanos()) {
                backoff.reset();
            }
        }
    }

    private boolean applyLive(SseEvent frame) {
        RunEvent event;
        try {
            event = RunEvent.parse(frame.data());
        } catch (JsonException e) {
            return false;
        }
        return apply(event);
    }

    /** Returns whether the page moved the view. */
    private boolean readPage() {
        ActiveTurn before = view;
        pages.apply(run(), cursor()).events().forEach(this::apply);
        return !view.cursors().equals(before.cursors());
    }

    /** Returns false if events are missing before this one. */
    private boolean apply(RunEvent event) {
        if (view.status().finished() || !event.runId().equals(view.runId())) {
            return true;
        }
        long before = cursor();
        Reducer.Step step = Reducer.reduce(view, event);
        view = step.state();
        for (Effect effect : step.effects()) {
            if (effect instanceof Effect.Gap) {
                return false;
            }
            cache.drop(sessionId);
        }
        if (event.seq() > before) {
            backoff.reset();
            listener.onEvent(event, view);
        }
        return true;
    }

    private RunRef run() {
        return new RunRef(sessionId, Objects.requireNonNull(view.runId(), "the view names no run to follow"));
    }

    private long cursor() {
        return view.cursor(run().runId());
    }
}
