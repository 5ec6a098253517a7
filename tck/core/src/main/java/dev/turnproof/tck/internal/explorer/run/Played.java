package dev.turnproof.tck.internal.explorer.run;

import dev.turnproof.tck.internal.explorer.plan.Move;
import java.util.List;

/**
 * One move of a history, with what came of it.
 *
 * @param serial the calls that were made, as a plan that makes them one after another
 * @param note what the disruption was, if the move has one
 * @param moment when it struck
 */
public record Played<C, R>(
        Move<C> move, List<Operation<C, R>> operations, List<Move<C>> serial, String note, long moment) {
    /** Whether it only tells of something that a rule did by other means, and that cannot be played again. */
    public boolean isNote() {
        return move instanceof Move.Overlap<C> overlap && overlap.lanes().isEmpty();
    }
}
