package dev.turnproof.tck.internal.explorer.plan;

import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.List;

/**
 * One thread's calls through one instance.
 *
 * @param repeats whether it starts over until the other lanes and the disruption are done
 */
public record Lane<C>(Via via, List<C> calls, boolean repeats) {
    public Lane {
        calls = List.copyOf(calls);
    }
}
