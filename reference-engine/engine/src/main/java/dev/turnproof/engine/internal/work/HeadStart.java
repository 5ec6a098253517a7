package dev.turnproof.engine.internal.work;

import dev.turnproof.engine.internal.log.Entry;
import java.util.List;

/**
 * What the command that accepted a run has already committed for its worker.
 *
 * @param token of the lease, or 0 if the run has yet to be claimed
 * @param opening the run's first event, if it shared the lease's commit
 */
public record HeadStart(long token, List<Entry> opening) {
    static final HeadStart NONE = new HeadStart(0, List.of());

    public static HeadStart leased(long token) {
        return new HeadStart(token, List.of());
    }
}
