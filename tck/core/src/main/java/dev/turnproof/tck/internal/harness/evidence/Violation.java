package dev.turnproof.tck.internal.harness.evidence;

/** Breaks the running rule. Any other {@link AssertionError} does too, with its message as the problem. */
public final class Violation extends AssertionError {
    private static final long serialVersionUID = 1L;

    private final transient Evidence evidence;

    public Violation(Evidence evidence) {
        super(evidence.problem());
        this.evidence = evidence;
    }

    public Violation(String problem) {
        this(Evidence.of(problem));
    }

    public Evidence evidence() {
        return evidence;
    }
}
