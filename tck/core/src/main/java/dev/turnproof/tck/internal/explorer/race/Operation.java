package dev.turnproof.tck.internal.explorer.race;

import org.jspecify.annotations.Nullable;

/**
 * One call in a concurrent history, timed by {@link System#nanoTime()} on the caller's side.
 *
 * @param reply {@code null} if the outcome is unknown: the call may have happened at any time after its start, or never
 */
public record Operation<C, R>(String lane, C call, @Nullable R reply, long start, long end) {
    long deadline() {
        return reply == null ? Long.MAX_VALUE : end;
    }
}
