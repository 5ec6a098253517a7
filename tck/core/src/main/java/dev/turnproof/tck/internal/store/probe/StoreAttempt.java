package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.tck.internal.explorer.run.Execution;
import dev.turnproof.tck.internal.explorer.spec.Mismatch;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.spec.Mismatches;

/** The reply to a call that should be refused. The rule says how. */
public final class StoreAttempt {
    private final Execution<?, ?, ?> execution;
    private final StoreReply reply;

    StoreAttempt(Execution<?, ?, ?> execution, StoreReply reply) {
        this.execution = execution;
        this.reply = reply;
    }

    public StoreReply reply() {
        return reply;
    }

    public void is(StoreReply expected) {
        if (!reply.equals(expected)) {
            throw execution.refute(Mismatches.between(expected, reply));
        }
    }

    /** For the few calls that have more than one right answer. */
    public void is(String expected, boolean right) {
        if (!right) {
            throw execution.refute(
                    reply instanceof StoreReply.Failed failed
                            ? new Mismatch(MismatchKind.ERROR, expected, failed.reason())
                            : new Mismatch(MismatchKind.ALTERED, expected, ""));
        }
    }
}
