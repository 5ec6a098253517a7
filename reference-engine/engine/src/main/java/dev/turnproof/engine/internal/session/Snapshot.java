package dev.turnproof.engine.internal.session;

import dev.turnproof.api.conversation.Conversation;

/** A whole session at one revision. */
public record Snapshot(Head head, Transcript lists) {
    private static final int HEAD_BYTES = 4096;

    public Conversation view() {
        return head.view(lists);
    }

    /** Roughly the heap that it takes. */
    public long bytes() {
        String prompt = head.lastPrompt();
        long prompts = head.queue().stream()
                        .mapToLong(ticket -> ticket.prompt().length())
                        .sum()
                + (prompt == null ? 0 : prompt.length());
        return HEAD_BYTES + Character.BYTES * prompts + lists.bytes();
    }
}
