package dev.turnproof.tck.internal.explorer.run;

import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.harness.check.Backend;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Instances;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.pipe.Pipe;

/** Carries real disruptions to a subject's instances and to its backend, for any driver. */
public record Disruptions(Trial trial, Instances<?> instances) {

    public String apply(Disruption disruption) {
        Backend backend = trial.subject().backend();
        return switch (disruption.kind()) {
            case RESTART -> done(() -> instances.restart(trial), "the store is closed and opened again");
            case CLOSE -> done(() -> instances.close(trial, disruption.via()), "the instance is closed");
            case KILL -> done(() -> instances.kill(disruption.via()), "the process is killed");
            case STOP_BACKEND -> done(() -> backend.stop(trial), "the backend is killed");
            case START_BACKEND -> done(() -> backend.start(trial), "the backend is started again");
            case POWER_LOSS, SIMULATED_KILL ->
                throw new IllegalArgumentException(disruption.kind() + " needs a simulated disk");
        };
    }

    public void aimAt(Via via) {
        instances.pipe(trial, via).ifPresent(Pipe::noteDescendants);
    }

    private static String done(Runnable action, String words) {
        action.run();
        return words;
    }
}
