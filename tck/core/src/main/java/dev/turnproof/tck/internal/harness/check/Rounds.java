package dev.turnproof.tck.internal.harness.check;

import java.time.Duration;

/** Repeats a search: at least so often whatever it costs, then on until a count or a time is used up. */
public final class Rounds {
    private final int least;
    private final int most;
    private final long deadline;
    private int started;

    public Rounds(int least, int most, Duration budget) {
        this.least = least;
        this.most = most;
        this.deadline = System.nanoTime() + budget.toNanos();
    }

    /** Starts another round if one is due. */
    public boolean next() {
        boolean due = started < least || (started < most && System.nanoTime() - deadline < 0);
        if (due) {
            started++;
        }
        return due;
    }

    /** The running round, from 0. */
    public int index() {
        return started - 1;
    }

    public int count() {
        return started;
    }
}
