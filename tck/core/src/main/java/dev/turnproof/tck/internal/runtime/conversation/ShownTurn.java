package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.runtime.Activity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a user interface would show of one turn, from its events alone.
 *
 * @param outcome absent until the turn has ended
 */
public record ShownTurn(
        String turnId,
        String text,
        List<String> tools,
        int results,
        boolean waits,
        @Nullable String outcome) {
    /** Its outcome, "waiting" or "running". */
    public String status() {
        return Objects.requireNonNullElse(outcome, waits ? "waiting" : "running");
    }

    /** The turns in the order in which they began. */
    public static List<ShownTurn> of(List<Activity> events) {
        return events.stream()
                .filter(event -> event.kind() != Activity.Kind.OTHER)
                .collect(Collectors.groupingBy(Activity::turnId, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(ShownTurn::ofTurn)
                .toList();
    }

    private static ShownTurn ofTurn(List<Activity> events) {
        List<String> endings = texts(events, Activity.Kind.ENDED);
        if (endings.size() > 1) {
            throw new Breach(
                    Family.REPLAY,
                    MismatchKind.SURPLUS,
                    "the event log",
                    "one turn has " + endings.size() + " endings in its events: " + endings);
        }
        Activity last = events.get(events.size() - 1);
        if (endings.size() == 1 && last.kind() != Activity.Kind.ENDED) {
            throw new Breach(
                    Family.REPLAY,
                    MismatchKind.OUT_OF_ORDER,
                    "the event log",
                    "the event " + line(last) + " comes after its turn has ended as " + endings.get(0));
        }
        return new ShownTurn(
                last.turnId(),
                String.join("", texts(events, Activity.Kind.TEXT)),
                texts(events, Activity.Kind.TOOL_CALL),
                texts(events, Activity.Kind.TOOL_RESULT).size(),
                last.kind() == Activity.Kind.WAITING,
                endings.isEmpty() ? null : endings.get(0));
    }

    private static List<String> texts(List<Activity> events, Activity.Kind kind) {
        return events.stream()
                .filter(event -> event.kind() == kind)
                .map(Activity::text)
                .toList();
    }

    /** How each turn that has ended did so. */
    public static List<String> endings(List<Activity> events) {
        return of(events).stream()
                .map(ShownTurn::outcome)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Where a reader of these events goes on. */
    public static @Nullable String cursorAfter(List<Activity> events) {
        return events.isEmpty() ? null : events.get(events.size() - 1).cursor();
    }

    /** Expects the very same events, cursors included. */
    public static void expectSame(String what, List<Activity> observed, List<Activity> expected) {
        Dialogue.expect(
                Family.REPLAY,
                "the event log",
                what,
                observed.stream().map(ShownTurn::line).toList(),
                expected.stream().map(ShownTurn::line).toList());
    }

    private static String line(Activity event) {
        return event.kind() + (event.text().isEmpty() ? "" : " '" + event.text() + "'") + " at " + event.cursor();
    }
}
