package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.pipe.PipeException;
import dev.turnproof.tck.internal.harness.pipe.PipeRefusal;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.kind.StoreDriver;

/** Damages a stored session through the fixture's hook, or the pipe's {@code test.corrupt}. */
final class Damage {
    private Damage() {}

    static void inflict(StoreProbe probe, String sessionId) {
        Trial trial = probe.trial();
        Subject subject = trial.subject();
        probe.execution().abandon(new ScopedCall(probe.scope(), new SessionCall.Delete(sessionId, 0)));
        probe.execution().note("the body of " + Show.text(sessionId) + " is damaged");
        try {
            if (subject.fixture() instanceof StoreFixture fixture) {
                fixture.corrupt(subject.storage(), probe.scope(), sessionId);
            } else {
                var pipe = new StoreDriver(trial)
                        .instances()
                        .pipe(trial, Via.FIRST)
                        .orElseThrow();
                var request = JsonObject.EMPTY.with("scope", probe.scope().id()).with("sessionId", sessionId);
                trial.watch(() -> "test.corrupt", () -> pipe.call("test.corrupt", request));
            }
        } catch (PipeRefusal | PipeException e) {
            throw new Violation("The adapter claims corrupt, but test.corrupt failed: " + e.getMessage());
        } catch (Exception e) {
            throw Undecided.inconclusive("The fixture could not damage a session: " + Show.error(e));
        }
    }
}
