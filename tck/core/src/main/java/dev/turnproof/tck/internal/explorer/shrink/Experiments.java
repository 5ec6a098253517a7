package dev.turnproof.tck.internal.explorer.shrink;

import java.util.List;
import java.util.function.UnaryOperator;

/** A failing case, on which a kind of subject tries to make each ingredient plain. */
public interface Experiments<C> {
    /** The calls of the case as it stands. Their unique names are new after each kept change. */
    List<C> calls();

    /** Plays the case with the change to every call, and keeps the change if the case still fails alike. */
    boolean keep(UnaryOperator<C> change);

    /** The same for the call at that place in {@link #calls()}. */
    boolean keep(int place, UnaryOperator<C> change);

    /** The same, and leaves out the move of the call at another place. */
    boolean keepWithout(int dropped, int place, UnaryOperator<C> change);

    /** Like {@link #keep(UnaryOperator)}, but the case stays as it is. */
    boolean wouldFail(UnaryOperator<C> change);

    /** False once the budget is used up, after which every experiment answers false unplayed. */
    boolean hasTime();

    void need(Need need);

    /** Notes the need of a text or a key, unless any other would do as long as the calls agree on it. */
    void needWord(String word, Need need);

    int needCount();

    /** Makes the change, or notes the need if the case cannot do without. */
    default void keepOrNeed(UnaryOperator<C> change, Need need) {
        if (!keep(change)) {
            need(need);
        }
    }
}
