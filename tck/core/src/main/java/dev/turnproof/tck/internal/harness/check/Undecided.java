package dev.turnproof.tck.internal.harness.check;

/** Ends the running rule without a verdict on the subject. */
public class Undecided extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Status status;

    protected Undecided(Status status, String reason) {
        super(reason);
        this.status = status;
    }

    /** The subject does not claim what the rule needs. */
    public static Undecided notApplicable(String reason) {
        return new Undecided(Status.NOT_APPLICABLE, reason);
    }

    /** The rule applies, but the kit could not tell. */
    public static Undecided inconclusive(String reason) {
        return new Undecided(Status.INCONCLUSIVE, reason);
    }

    Status status() {
        return status;
    }
}
