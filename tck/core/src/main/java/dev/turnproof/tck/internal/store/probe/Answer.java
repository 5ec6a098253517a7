package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.tck.internal.store.call.Reply;
import dev.turnproof.tck.internal.store.model.Mismatch;

/** The reply to a call that should be refused. The rule says how. */
public final class Answer {
    private final Player player;
    private final Reply reply;

    Answer(Player player, Reply reply) {
        this.player = player;
        this.reply = reply;
    }

    public Reply reply() {
        return reply;
    }

    public void is(Reply expected) {
        if (!reply.equals(expected)) {
            throw player.failure(Mismatch.between(expected, reply));
        }
    }

    /** For the few calls that have more than one right answer. */
    public void is(String expected, boolean right) {
        if (!right) {
            throw player.failure(new Mismatch(expected, reply instanceof Reply.Failed failed ? failed.reason() : ""));
        }
    }
}
