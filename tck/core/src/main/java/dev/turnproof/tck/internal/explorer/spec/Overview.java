package dev.turnproof.tck.internal.explorer.spec;

import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Judges a call that looks at many keys. Nothing promises that it sees them all at one instant. */
public interface Overview<S, C, R> {
    /**
     * The reply as one read of each key, for {@link Spec#step}. Empty if it is only a part, such as one page.
     *
     * @param keys those that calls have touched; the result may name others
     */
    Map<Object, R> byKey(C call, R reply, Set<Object> keys);

    /** What is wrong with the reply as a whole, such as its order, while the state of every key is known. */
    Optional<Mismatch> judge(C call, R reply, Map<Object, S> states);
}
