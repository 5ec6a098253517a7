package dev.turnproof.benchmarks.report;

/** What a figure must reach. */
public record Target(Kind kind, double bound) {
    public static final Target NONE = new Target(Kind.NONE, 0);

    /** How the bound applies. */
    public enum Kind {
        /** The peer takes at least that many times as long. */
        FASTER,
        /** Ours takes at most that many times as long. */
        WITHIN,
        /** Ours does at least that many times as much. */
        MORE,
        /** Ours is below the bound, whatever the peer's figure. */
        UNDER,
        NONE
    }

    public static Target faster(double times) {
        return new Target(Kind.FASTER, times);
    }

    public static Target within(double times) {
        return new Target(Kind.WITHIN, times);
    }

    public static Target more(double times) {
        return new Target(Kind.MORE, times);
    }

    public static Target under(double limit) {
        return new Target(Kind.UNDER, limit);
    }
}
