package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.Call;
import dev.turnproof.tck.internal.store.call.Reply;

/** One thing that a rule did, kept so that it can be shown and done again. */
sealed interface Move {
    /**
     * A call and its reply.
     *
     * @param revision the session's highest revision before the call, to which an expected one is relative
     * @param followsCursor whether a list's cursor came from an earlier page
     */
    record Sent(Via via, Scope scope, Call call, Reply reply, long revision, boolean followsCursor) implements Move {}

    /** Every instance was closed. */
    record Restart() implements Move {}

    record Close(Via via) implements Move {}

    record Kill(Via via) implements Move {}

    /** A session was damaged, which cannot be done again since nothing can remove it afterwards. */
    record Damage(String sessionId) implements Move {}
}
