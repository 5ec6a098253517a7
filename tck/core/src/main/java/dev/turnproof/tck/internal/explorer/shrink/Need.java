package dev.turnproof.tck.internal.explorer.shrink;

/**
 * Something that a failing case cannot do without.
 *
 * @param key its kind in a few plain words, the same for every case of one defect; it is stored in baselines
 * @param words what was measured, such as "11 puts or more; 10 pass"
 */
public record Need(Sort sort, String key, String words) {
    /** The key of every count, since one defect may be reached by one large call or by many small ones. */
    public static final String MANY = "a large count";

    /** What a need is about, which decides the guesses that fit it. */
    public enum Sort {
        DISRUPTION(false),
        OVERLAP(false),
        INSTANCES(false),
        /** A variant of a call, such as a filter. */
        OPTION(false),
        COUNT(false),
        SIZE(true),
        VALUE(true),
        NAMES(true),
        SCOPES(true);

        private final boolean ofContent;

        Sort(boolean ofContent) {
            this.ofContent = ofContent;
        }

        /** Whether one defect with such a need may show on any kind of call. */
        public boolean isOfContent() {
            return ofContent;
        }
    }

    /** The key of a count so small that it is only what the steps take to set up, and so tells no defects apart. */
    public static final String SEVERAL = "several";

    /** A write that was rightly refused, and still had an effect. */
    public static final Need REFUSAL = new Need(Sort.OPTION, "a refused write");

    public static final Need ALIKE = new Need(Sort.OPTION, "records that are alike");

    private static final int MOST_OF_SEVERAL = 5;

    public static Need count(Reduction.Threshold count, String words) {
        return new Need(Sort.COUNT, count.fails() > MOST_OF_SEVERAL ? MANY : SEVERAL, words);
    }

    public Need(Sort sort, String words) {
        this(sort, words, words);
    }
}
