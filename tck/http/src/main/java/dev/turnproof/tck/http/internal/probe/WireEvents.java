package dev.turnproof.tck.http.internal.probe;

import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import java.util.HashSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Judges and words what a reader got. {@code who} starts a sentence, as "The second reader" does. */
public final class WireEvents {

    private WireEvents() {}

    /** Missing, repeated, surplus, misordered and changed events each read differently. */
    public static void expectSame(String who, List<RunEvent> got, List<RunEvent> due) {
        if (!got.equals(due)) {
            String tally = numbers(got).equals(numbers(due))
                    ? ""
                    : " It got " + numbers(got) + ", and was due " + numbers(due) + ".";
            throw new Violation(who + " " + firstFault(got, due) + "." + tally);
        }
    }

    private static String firstFault(List<RunEvent> got, List<RunEvent> due) {
        List<String> gotIds = got.stream().map(WireEvents::identity).toList();
        List<String> dueIds = due.stream().map(WireEvents::identity).toList();
        var seen = new HashSet<String>();
        for (RunEvent event : got) {
            if (!seen.add(identity(event))) {
                return "got " + name(event) + " twice";
            } else if (!dueIds.contains(identity(event))) {
                return "got " + name(event) + ", which was not due";
            }
        }
        for (RunEvent event : due) {
            if (!seen.contains(identity(event))) {
                return "never got " + name(event);
            }
        }
        if (!gotIds.equals(dueIds)) {
            return "got the events out of order";
        }
        int i = 0;
        while (got.get(i).equals(due.get(i))) {
            i++;
        }
        return "got " + name(due.get(i)) + " changed: "
                + Difference.between("event", due.get(i).toJson(), got.get(i).toJson())
                        .orElse("");
    }

    /** The events have one terminal event, which is their last and one of these types. */
    public static RunEvent expectEnding(String who, List<RunEvent> events, String... types) {
        List<RunEvent> endings = events.stream().filter(RunEvent::terminal).toList();
        if (endings.size() != 1 || !List.of(types).contains(endings.get(0).type())) {
            String got = endings.isEmpty()
                    ? "no terminal event"
                    : endings.stream().map(RunEvent::type).collect(Collectors.joining(" and "));
            throw new Violation(who + " got " + got + ", where one " + String.join(" or ", types) + " was due.");
        }
        RunEvent last = events.get(events.size() - 1);
        if (!last.terminal()) {
            throw new Violation(who + " got " + name(last) + " after the terminal event.");
        }
        return last;
    }

    /** The deltas, joined. */
    public static String text(List<RunEvent> events) {
        return events.stream()
                .map(event -> event.payload() instanceof Payload.MessageDelta delta ? delta.text() : "")
                .collect(Collectors.joining());
    }

    public static List<RunEvent> after(long seq, List<RunEvent> events) {
        return events.stream().filter(event -> event.seq() > seq).toList();
    }

    /** Such as "events 1-3, 5". */
    public static String numbers(List<RunEvent> events) {
        var stretches = new StringJoiner(", ", events.size() == 1 ? "event " : "events ", "").setEmptyValue("no event");
        for (int first = 0, last = 0; first < events.size(); first = ++last) {
            while (last + 1 < events.size()
                    && events.get(last + 1).seq() == events.get(last).seq() + 1) {
                last++;
            }
            stretches.add(events.get(first).seq()
                    + (last > first ? "-" + events.get(last).seq() : ""));
        }
        return stretches.toString();
    }

    private static String name(RunEvent event) {
        return "event " + event.seq() + " (" + Show.visible(event.type()) + ")";
    }

    private static String identity(RunEvent event) {
        return event.seq() + " " + event.runId();
    }
}
