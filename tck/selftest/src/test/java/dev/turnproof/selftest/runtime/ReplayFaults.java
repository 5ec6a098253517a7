package dev.turnproof.selftest.runtime;

import static dev.turnproof.api.run.Outcome.FAILED;
import static dev.turnproof.selftest.runtime.RuntimeFaults.fault;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.message.Role;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.SavedSession;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runtimes whose events tell another story than their records. */
final class ReplayFaults {
    static final List<Fault> ALL = List.of(
            losesText(),
            oneCursor(),
            endsEarly(),
            replayExecutes(),
            silentCancel(),
            globalCursor(),
            dropsPartialText());

    private ReplayFaults() {}

    private static Fault losesText() {
        return fault("text before a tool call is in no event", () -> new SoundRuntime() {
                    @Override
                    List<Activity> logged(List<Activity> events) {
                        return IntStream.range(0, events.size())
                                .filter(i -> events.get(i).kind() != Activity.Kind.TEXT
                                        || events.stream()
                                                .skip(i)
                                                .noneMatch(later -> later.kind() == Activity.Kind.TOOL_CALL))
                                .mapToObj(events::get)
                                .toList();
                    }
                })
                .caughtBy("REPLAY-101", "is \"It rains.\", not");
    }

    private static Fault oneCursor() {
        return fault("a cursor is a number without its run", () -> new SoundRuntime() {
                    @Override
                    public List<Activity> events(Scope scope, String id, @Nullable String cursor) {
                        return super.events(scope, id, cursor).stream()
                                .filter(event -> cursor == null || numberOf(event.cursor()) > numberOf(cursor))
                                .toList();
                    }
                })
                .from("BodySense")
                .caughtBy("REPLAY-102", "is missing")
                .caughtBy("REPLAY-105", "in its events it is waiting")
                .caughtBy("REPLAY-190", "the reader shows");
    }

    private static Fault endsEarly() {
        return fault("a reader that has caught up is told that the turn has ended", () -> new SoundRuntime() {
                    @Override
                    List<Activity> logged(List<Activity> events) {
                        Activity last = events.get(events.size() - 1);
                        return last.kind() == Activity.Kind.ENDED
                                ? events
                                : Stream.concat(
                                                events.stream(),
                                                Stream.of(new Activity(
                                                        "end", last.turnId(), Activity.Kind.ENDED, "completed")))
                                        .toList();
                    }
                })
                .caughtBy("REPLAY-103", "[not ended], but the endings in the events say [completed]");
    }

    private static Fault replayExecutes() {
        return fault("replaying a call runs its tool", () -> new SoundRuntime() {
                    @Override
                    public List<Activity> events(Scope scope, String id, @Nullable String cursor) {
                        runBehindItsBack(callsOf(scope, id));
                        return super.events(scope, id, cursor);
                    }
                })
                .caughtBy("REPLAY-104", "runs a second time");
    }

    private static Fault silentCancel() {
        return fault("cancel writes no last event", () -> new SoundRuntime() {
                    @Override
                    List<Activity> logged(List<Activity> events) {
                        return events.stream()
                                .filter(event -> !event.text().equals("cancelled"))
                                .toList();
                    }
                })
                .from("BodySense")
                // The cancel may come before the turn has any event.
                .caughtBy(
                        "REPLAY-106",
                        Pattern.compile("in its events it is running|No event has the turn id that the turn \"slow\""));
    }

    private static Fault globalCursor() {
        return fault("a cursor gives the later events of every session", () -> new SoundRuntime() {
                    @Override
                    public List<Activity> events(Scope scope, String id, @Nullable String cursor) {
                        List<Activity> own = super.events(scope, id, cursor);

                        Stream<Activity> others = owners.keySet().stream()
                                .filter(other -> !other.equals(id) && cursor != null && !own.isEmpty())
                                .flatMap(other -> super.events(scope, other, null).stream());
                        return Stream.concat(others, own.stream()).toList();
                    }
                })
                .from("microsoft/ai-agents-for-beginners#724")
                .caughtBy("REPLAY-107", "re: b1");
    }

    private static Fault dropsPartialText() {
        return fault("the stored message loses text that the log has", () -> new SoundRuntime() {
                    @Override
                    SavedSession saved(SavedSession session) {
                        return session.outcomes().contains(FAILED)
                                ? new SavedSession(
                                        session.history().stream()
                                                .filter(message -> message.role() != Role.ASSISTANT)
                                                .toList(),
                                        session.outcomes())
                                : session;
                    }
                })
                .from("BodySense")
                .caughtBy("REPLAY-109", "the history");
    }

    private static long numberOf(String cursor) {
        return Long.parseLong(cursor.substring(cursor.indexOf(':') + 1));
    }
}
