package dev.turnproof.tck.checkpoint;

import org.jspecify.annotations.Nullable;

/**
 * Where a saver says that a run goes on.
 *
 * @param checkpointId null stands for the thread's latest
 */
public record Bookmark(String threadId, @Nullable String checkpointId) {}
