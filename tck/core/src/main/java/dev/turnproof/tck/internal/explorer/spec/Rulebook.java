package dev.turnproof.tck.internal.explorer.spec;

/** The parts of a kind of subject that playing a plan needs. Each execution asks for its own. */
public interface Rulebook<S, C, R> {
    Spec<S, C, R> spec();

    Driver<C, R> driver();

    Wording<C, R> wording();

    default Bindings<C, R> bindings() {
        return Bindings.none();
    }
}
