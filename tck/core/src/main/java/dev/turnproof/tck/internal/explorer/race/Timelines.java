package dev.turnproof.tck.internal.explorer.race;

import dev.turnproof.tck.internal.harness.evidence.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Turns the part of a history that leads up to a bad answer into spans. */
public final class Timelines {
    private static final int MOST_CALLS = 10;

    private Timelines() {}

    /**
     * @param history by start
     * @param kills the moments at which a process was killed
     */
    @SuppressWarnings("ReferenceEquality") // Two calls of one history may be equal in every field.
    public static <C, R> List<Span> upTo(
            Operation<C, R> culprit,
            List<Operation<C, R>> history,
            List<Long> kills,
            Function<C, String> describeCall,
            Function<R, String> describeReply) {
        List<Operation<C, R>> earlier = history.stream()
                .filter(call -> call != culprit && call.start() <= culprit.end())
                .toList();
        var shown = new ArrayList<>(earlier.subList(Math.max(0, earlier.size() - MOST_CALLS + 1), earlier.size()));
        shown.add(culprit);
        long origin = shown.stream().mapToLong(Operation::start).min().orElseThrow();
        var spans = new ArrayList<Span>();
        for (Operation<C, R> call : shown) {
            R reply = call.reply();
            Span.Kind answered = call == culprit ? Span.Kind.IMPOSSIBLE : Span.Kind.ANSWERED;
            spans.add(new Span(
                    call.lane(),
                    describeCall.apply(call.call()),
                    reply == null ? "no answer" : describeReply.apply(reply),
                    call.start() - origin,
                    call.end() - origin,
                    reply == null ? Span.Kind.UNKNOWN : answered));
        }
        kills.stream()
                .filter(moment -> moment >= origin && moment <= culprit.end())
                .forEach(moment -> spans.add(
                        new Span("kit", "kill the process", "", moment - origin, moment - origin, Span.Kind.KILL)));
        return spans;
    }
}
