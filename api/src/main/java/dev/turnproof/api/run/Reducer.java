package dev.turnproof.api.run;

import java.util.List;

/**
 * Projects events to an {@link ActiveTurn}. It is pure, and any delivery of all of a turn's events, with repeats and
 * with each {@link Effect.Gap} refetched, gives the same view.
 */
public final class Reducer {
    /** The next view, and what the caller should do about it. */
    public record Step(ActiveTurn state, List<Effect> effects) {}

    private Reducer() {}

    public static Step reduce(ActiveTurn state, RunEvent event) {
        String runId = event.runId();
        boolean current = runId.equals(state.runId());
        long cursor = state.cursor(runId);
        boolean runIsOver = current ? state.status().finished() : cursor > 0;
        if (event.seq() <= cursor || runIsOver) {
            return new Step(state, List.of());
        }
        if (event.seq() > cursor + 1) {
            return gap(state, runId);
        }
        if (current) {
            return new Projection(state).apply(event);
        }
        // Another run opens. What leads up to it comes first, or the view would depend on the order of delivery.
        if (event.payload() instanceof Payload.RunResumed resumed) {
            return gap(state, resumed.previousRunId());
        }
        if (state.runId() != null && !state.status().finished()) {
            return gap(state, state.runId());
        }
        return new Projection(ActiveTurn.blank(runId, state.cursors())).apply(event);
    }

    /** Applies the events in the order given, and drops the effects. */
    public static ActiveTurn replay(ActiveTurn state, Iterable<RunEvent> events) {
        ActiveTurn view = state;
        for (RunEvent event : events) {
            view = reduce(view, event).state();
        }
        return view;
    }

    private static Step gap(ActiveTurn state, String runId) {
        return new Step(state, List.of(new Effect.Gap(runId, state.cursor(runId))));
    }
}
