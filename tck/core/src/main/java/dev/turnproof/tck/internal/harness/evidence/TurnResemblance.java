package dev.turnproof.tck.internal.harness.evidence;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A {@link Resemblance} between two failures of a runtime. An example is known by its wording and a generated
 * conversation by its needs, so their signatures never match, even where one defect is behind both.
 */
public record TurnResemblance(Signature one, Signature other, boolean sameFamily, boolean sameSummary) {

    /** The verb of a conversation that a rule or a story has spelled out. */
    public static final String SPELLED_OUT = "a turn";

    /** The verb of a failure in which the judge of conversations saw nothing wrong. */
    public static final String UNJUDGED = "a call";

    /** The area of a generated conversation. */
    public static final String GENERATED = "a conversation";

    /** What a runtime has separate code for, in the words of both kinds of signature. */
    private enum Occasion {
        STRANGER("a stranger"),
        CANCEL("a cancel", "cancel"),
        RIVAL("commands that overlap", "calls at the same time", "two instances"),
        DISRUPTION("a restart or a kill", "a restart", "a kill");

        @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
        private final Set<String> words;

        Occasion(String... words) {
            this.words = Set.of(words);
        }
    }

    boolean holds() {
        if (!isOfARuntime(one) || !isOfARuntime(other)) {
            return false;
        }
        return showsTheSameWithMore() || (sameFamily && (isUnmeasured() || sharesAnOccasion()));
    }

    /** Two shrunk conversations are told apart by their needs, and all unjudged failures have a like summary. */
    private boolean showsTheSameWithMore() {
        return sameSummary
                && !(isShrunk(one) && isShrunk(other))
                && !other.verb().equals(UNJUDGED)
                && (isUnmeasured() || occasions(other).containsAll(occasions(one)));
    }

    /** Nothing is known of what the other needs, so nothing sets it apart. */
    private boolean isUnmeasured() {
        return other.when().contains(Signature.UNSHRUNK);
    }

    /** Many unrelated things go wrong beside a rival or after a restart, so those join only a failure of which no more is known. */
    private boolean sharesAnOccasion() {
        Set<Occasion> own = occasions(one);
        Set<Occasion> others = occasions(other);
        if (other.verb().equals(UNJUDGED) && !others.isEmpty() && others.containsAll(own)) {
            return true;
        }
        own.retainAll(Set.of(Occasion.STRANGER, Occasion.CANCEL));
        return !Collections.disjoint(own, others);
    }

    private static boolean isOfARuntime(Signature signature) {
        return signature.area().equals(GENERATED)
                || signature.verb().equals(SPELLED_OUT)
                || signature.verb().equals(UNJUDGED);
    }

    private static boolean isShrunk(Signature signature) {
        return signature.area().equals(GENERATED) && !signature.when().contains(Signature.UNSHRUNK);
    }

    private static Set<Occasion> occasions(Signature signature) {
        Set<Occasion> found = EnumSet.noneOf(Occasion.class);
        Stream.of(signature.after(), signature.when(), signature.using(), signature.with())
                .flatMap(Set::stream)
                .flatMap(word -> Arrays.stream(Occasion.values()).filter(occasion -> occasion.words.contains(word)))
                .forEach(found::add);
        return found;
    }
}
