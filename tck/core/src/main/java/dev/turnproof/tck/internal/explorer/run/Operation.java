package dev.turnproof.tck.internal.explorer.run;

import dev.turnproof.tck.internal.harness.instance.Via;
import org.jspecify.annotations.Nullable;

/**
 * One call in a history, timed by {@link System#nanoTime()} on the caller's side.
 *
 * @param lane which lane of an overlap made it, from 0; {@link #ALONE} for any other call
 * @param reply {@code null} if the outcome is unknown: the call may have happened at any time after its start, or never
 */
public record Operation<C, R>(
        Via via, int lane, C call, @Nullable R reply, long start, long end) {
    static final int ALONE = -1;

    long deadline() {
        return reply == null ? Long.MAX_VALUE : end;
    }

    Operation<C, R> withReply(@Nullable R other) {
        return new Operation<>(via, lane, call, other, start, end);
    }
}
