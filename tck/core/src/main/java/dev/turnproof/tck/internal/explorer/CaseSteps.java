package dev.turnproof.tck.internal.explorer;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Lane;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.Execution;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The moves that the rules on several kinds of subject make in one case, beyond single calls. */
public record CaseSteps<S, C, R>(Explorer<S, C, R> explorer, Execution<S, C, R> execution) {
    /** The case that lasts as long as the rule. */
    public static <S, C, R> CaseSteps<S, C, R> ofRule(Trial trial, SubjectKind<S, C, R> kind) {
        var explorer = new Explorer<>(trial, kind);
        return new CaseSteps<>(explorer, explorer.begin());
    }

    /** Plays another case from nothing. */
    public void afresh(Consumer<CaseSteps<S, C, R>> steps) {
        explorer.explore(own -> steps.accept(new CaseSteps<>(explorer, own)));
    }

    public void disrupt(Disruption disruption) {
        execution.play(new Move.Disrupt<>(disruption));
    }

    public void restartIfDurable() {
        if (explorer.trial().claims().has(Capability.DURABLE)) {
            disrupt(Disruption.RESTART);
        }
    }

    public void together(List<Lane<C>> lanes, @Nullable Disruption disruption) {
        execution.play(new Move.Overlap<>(lanes, Optional.ofNullable(disruption)));
    }

    /** Kills the child process while it makes these calls. */
    public void killDuring(List<C> calls) {
        together(List.of(new Lane<>(Via.CHILD, calls, false)), Disruption.kill(Via.CHILD));
    }

    /** Makes them all at once where it can, so that the rule waits out the subject's timeout only once. */
    public void sendInOutage(List<C> calls) {
        if (explorer.trial().claims().has(Capability.CONCURRENT)) {
            together(
                    calls.stream()
                            .map(call -> new Lane<>(Via.FIRST, List.of(call), false))
                            .toList(),
                    null);
        } else {
            execution.play(Move.sends(Via.FIRST, calls));
        }
    }

    /** Not applicable without the capability, and not tried again once a kill has led to a hang. */
    public void requireKills() {
        explorer.trial().require(Capability.KILLABLE);
        explorer.requireNoHangAfter(Disruption.Kind.KILL);
    }

    /** The same for a kill of the backend. */
    public void requireOutages() {
        explorer.trial().require(Capability.BACKEND_RESTART);
        explorer.requireNoHangAfter(Disruption.Kind.STOP_BACKEND);
    }
}
