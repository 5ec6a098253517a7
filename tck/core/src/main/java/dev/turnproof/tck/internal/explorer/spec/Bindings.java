package dev.turnproof.tck.internal.explorer.spec;

import java.util.Optional;

/**
 * What a caller remembers from replies, such as revisions and cursors. A planned call refers to those, as in "at the
 * revision before the latest", so it can be played on a subject that numbers things differently each time.
 */
public interface Bindings<C, R> {
    /** The call to make now. Empty if what it refers to has not happened, and it is then left out. */
    Optional<C> bind(C planned);

    /** The opposite, for a call that a rule has made by hand. */
    C unbind(C call);

    void learn(C call, R reply);

    Bindings<C, R> copy();

    /** For calls that never refer to a reply. */
    static <C, R> Bindings<C, R> none() {
        return new Bindings<>() {
            @Override
            public Optional<C> bind(C planned) {
                return Optional.of(planned);
            }

            @Override
            public C unbind(C call) {
                return call;
            }

            @Override
            public void learn(C call, R reply) {}

            @Override
            public Bindings<C, R> copy() {
                return this;
            }
        };
    }
}
