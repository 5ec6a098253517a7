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

    public Need(Sort sort, String words) {
        this(sort, words, words);
    }
}
