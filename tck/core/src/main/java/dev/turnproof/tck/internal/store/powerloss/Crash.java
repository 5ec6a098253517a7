package dev.turnproof.tck.internal.store.powerloss;

import dev.turnproof.tck.internal.store.powerloss.Recording.State;
import dev.turnproof.tck.internal.store.powerloss.disk.SimulatedDisk;

/**
 * A disk as a failure left it.
 *
 * @param before the state that was acknowledged
 * @param after the state that the unfinished write leads to; the same if there was none
 * @param words what happened, and at which step
 */
record Crash(SimulatedDisk disk, State before, State after, String words) {
    boolean cutsAWriteShort() {
        return !before.equals(after);
    }
}
