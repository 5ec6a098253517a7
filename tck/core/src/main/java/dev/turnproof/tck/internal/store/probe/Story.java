package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Words a list of moves. It names scopes and instances only where there are several. */
final class Story {
    private Story() {}

    /** @param expected what the last move should have answered */
    static List<Step> of(List<Move> moves, @Nullable String expected) {
        List<Move.Sent> calls = moves.stream()
                .filter(Move.Sent.class::isInstance)
                .map(Move.Sent.class::cast)
                .toList();
        boolean scopes = calls.stream().map(Move.Sent::scope).distinct().count() > 1
                || calls.stream().anyMatch(call -> !call.scope().id().matches("[a-z0-9]{11}|[a-f0-9-]{36}"));
        boolean instances = calls.stream().anyMatch(call -> call.via() != Via.FIRST);
        var steps = new ArrayList<Step>();
        for (Move move : moves) {
            if (move instanceof Move.Sent sent) {
                String actor = (instances ? sent.via() + " " : "")
                        + (scopes ? Show.text(sent.scope().id()) : "");
                steps.add(new Step(
                        actor.strip(), sent.call().describe(), sent.reply().describe()));
            } else if (move instanceof Move.Kill kill) {
                steps.add(new Step(instances ? kill.via().toString() : "", "(the process is killed)", ""));
            } else if (move instanceof Move.Close close) {
                steps.add(new Step(close.via().toString(), "(the instance is closed)", ""));
            } else if (move instanceof Move.Damage damage) {
                steps.add(new Step("", "(the body of " + Show.text(damage.sessionId()) + " is damaged)", ""));
            } else {
                steps.add(new Step("", "(the store is closed and opened again)", ""));
            }
        }
        if (expected != null && !steps.isEmpty()) {
            steps.set(steps.size() - 1, steps.get(steps.size() - 1).expecting(expected));
        }
        return steps;
    }
}
