package dev.turnproof.tck.internal.harness.evidence;

import java.util.Collections;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Signs that two failures have one root, although neither's case holds all that the other needs. They are presumptions,
 * so they only decide what is shown together. A finding in a baseline does not cover them, and each breaks its own family.
 *
 * @param sameFamily whether both break one promise
 */
record Resemblance(Signature one, Signature other, boolean sameFamily) {
    /** A limit on size is reached by a long text, a long list or many calls. */
    private static final Set<String> SIZES = Set.of("a large record", "a long list", "many fields", "a large count");

    boolean holds() {
        if (bringsInStrangers()) {
            return true;
        }
        return one.area().equals(other.area())
                ? bothTimed()
                        || isUnmeasured()
                        || isOneWrongAnswer()
                        || followsOneWrite()
                        || showsAWronglyAcceptedWrite()
                        || livesInAnInstance()
                        || sharesANeed()
                : isOneFlawInEachArea();
    }

    /** Where ids are confused, a case meets records that it has not written, and so cannot be shrunk. */
    private boolean bringsInStrangers() {
        return roots(one).contains("ids")
                && other.when().contains(Signature.UNSHRUNK)
                && other.mismatch() != MismatchKind.HANG;
    }

    /** A write that is not one step shows to a rival, a kill and an outage alike. */
    private boolean bothTimed() {
        return one.isTimed() && other.isTimed();
    }

    /** Nothing is known of what the other needs, so nothing sets it apart. */
    private boolean isUnmeasured() {
        return other.when().contains(Signature.UNSHRUNK)
                && (other.mismatch() == MismatchKind.HANG) == (one.mismatch() == MismatchKind.HANG)
                && (sameFamily || (one.when().isEmpty() && one.goesWrongLike(other)));
    }

    /** The same wrong answer, reached by another route or given to another call. */
    private boolean isOneWrongAnswer() {
        if (sameMismatch()
                && (one.mismatch() == MismatchKind.FOREIGN || one.mismatch() == MismatchKind.WRONG_REVISION)) {
            return sameFamily || sameVerb();
        }
        if (!one.with().isEmpty() || !other.with().isEmpty()) {
            return false;
        }
        if (one.when().equals(other.when())) {
            return sameVerb() ? one.goesWrongLike(other) : sameMismatch() && sameFamily;
        }
        if (one.when().isEmpty() && one.using().isEmpty() && one.showsIn(other)) {
            return true;
        }
        // Among the calls of a race there may be those of a defect that needs no race.
        return (one.when().isEmpty() || other.isTimed()) && sameVerb() && sameMismatch() && sameFamily;
    }

    /** What goes wrong only after a second kind of write points at that write, whatever the content and the symptom. */
    private boolean followsOneWrite() {
        return one.after().size() > 1
                && one.after().equals(other.after())
                && one.when().equals(other.when())
                && (sameMismatch() || sameFamily);
    }

    private boolean showsAWronglyAcceptedWrite() {
        return sameFamily
                && one.mismatch() == MismatchKind.WRONGLY_ACCEPTED
                && other.mismatch() == MismatchKind.SURPLUS
                && other.after().contains(one.verb());
    }

    private boolean sameVerb() {
        return one.verb().equals(other.verb());
    }

    /** What only an instance knows is lost to a restart and to a second instance alike. */
    private boolean livesInAnInstance() {
        return Stream.of(one, other).noneMatch(each -> each.when().isEmpty() || each.isTimed())
                && one.with().containsAll(other.with())
                && (one.goesWrongLike(other) || one.when().equals(Set.of("two instances")));
    }

    private boolean sharesANeed() {
        return (sameFamily || (sameMismatch() && sameVerb())) && !Collections.disjoint(roots(one), roots(other));
    }

    /** A store's ports often share their encoding, their keys and their locks. */
    private boolean isOneFlawInEachArea() {
        if (bothTimed()) {
            return one.when().equals(other.when());
        }
        return (sameFamily || sameMismatch())
                && !one.with().isEmpty()
                && other.with().containsAll(one.with());
    }

    private boolean sameMismatch() {
        return one.mismatch() == other.mismatch();
    }

    private static Set<String> roots(Signature signature) {
        return Stream.concat(signature.using().stream(), signature.with().stream())
                .map(Resemblance::root)
                .collect(Collectors.toSet());
    }

    private static String root(String need) {
        if (SIZES.contains(need)) {
            return "size";
        }
        // One collation or file name confuses ids of many kinds, and one parser many texts.
        return need.contains("ids") ? "ids" : need.equals("punctuation") ? "a particular text" : need;
    }
}
