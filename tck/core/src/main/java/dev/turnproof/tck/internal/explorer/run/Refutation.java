package dev.turnproof.tck.internal.explorer.run;

/** Ends an execution whose history the spec does not allow. The explorer words it only if it is reported. */
public final class Refutation extends AssertionError {
    private static final long serialVersionUID = 1L;

    private final transient Failure<?, ?> failure;

    Refutation(Failure<?, ?> failure) {
        super("expected: " + failure.mismatch().expected());
        this.failure = failure;
    }

    @SuppressWarnings("unchecked") // A rule explores one kind of subject.
    public <C, R> Failure<C, R> failure() {
        return (Failure<C, R>) failure;
    }
}
