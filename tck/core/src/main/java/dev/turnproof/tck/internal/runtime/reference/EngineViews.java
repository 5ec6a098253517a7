package dev.turnproof.tck.internal.runtime.reference;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.OpenTurn;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.SavedSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The reference engine's sessions and events in the terms of the runtime view, however the engine is reached. */
public final class EngineViews {

    private record Run(String turnId, RunRef ref) {}

    private EngineViews() {}

    public static SavedSession saved(Conversation session) {
        return new SavedSession(
                session.history(), session.turns().stream().map(Turn::outcome).toList());
    }

    public static Optional<RunRef> latestRun(Conversation session) {
        return runsOf(session).map(Run::ref).reduce((earlier, later) -> later);
    }

    /**
     * The session's next events. A cursor is a run and a number in it.
     *
     * @param pages reads a run after a number
     */
    public static List<Activity> events(
            Conversation session, @Nullable String cursor, BiFunction<RunRef, Long, RunPage> pages) {
        List<Run> runs = runsOf(session)
                .dropWhile(run -> cursor != null && !cursor.startsWith(run.ref().runId() + ":"))
                .toList();
        long after = cursor == null ? 0 : Long.parseLong(cursor.substring(cursor.lastIndexOf(':') + 1));
        var events = new ArrayList<Activity>();
        for (Run run : runs) {
            RunPage page = pages.apply(run.ref(), after);
            page.events().forEach(event -> events.add(activityOf(run.turnId(), event)));
            if (page.hasMore() || !page.closed()) {
                break;
            }
            after = 0;
        }
        return events;
    }

    private static Stream<Run> runsOf(Conversation session) {
        return Stream.concat(
                        session.turns().stream().map(Turn::runIds),
                        Stream.ofNullable(session.activeTurn()).map(OpenTurn::runIds))
                .flatMap(ids -> ids.stream().map(id -> new Run(ids.get(0), new RunRef(session.id(), id))));
    }

    private static Activity activityOf(String turnId, RunEvent event) {
        BiFunction<Activity.Kind, Object, Activity> as =
                (kind, text) -> new Activity(event.runId() + ":" + event.seq(), turnId, kind, text.toString());
        Payload payload = event.payload();
        if (payload instanceof Payload.MessageDelta delta) {
            return as.apply(Activity.Kind.TEXT, delta.text());
        }
        if (payload instanceof Payload.ToolCalled call) {
            return as.apply(Activity.Kind.TOOL_CALL, call.name());
        }
        if (payload instanceof Payload.ToolResult result) {
            return as.apply(Activity.Kind.TOOL_RESULT, result.output());
        }
        if (payload instanceof Payload.RunInterrupted) {
            return as.apply(Activity.Kind.WAITING, "");
        }
        if (payload instanceof Payload.RunCompleted) {
            return as.apply(Activity.Kind.ENDED, Outcome.COMPLETED);
        }
        if (payload instanceof Payload.RunCancelled) {
            return as.apply(Activity.Kind.ENDED, Outcome.CANCELLED);
        }
        return payload instanceof Payload.RunFailed failed
                ? as.apply(Activity.Kind.ENDED, failed.outcome())
                : as.apply(Activity.Kind.OTHER, event.type());
    }
}
