package dev.turnproof.engine.internal.session;

import dev.turnproof.api.conversation.Conversation;

/** A whole session at one revision. */
public record Snapshot(Head head, Transcript lists) {
    public Conversation view() {
        return head.view(lists);
    }
}
