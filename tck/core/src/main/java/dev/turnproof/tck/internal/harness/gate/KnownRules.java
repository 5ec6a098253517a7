package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.junit.platform.commons.support.ReflectionSupport;

/** The kit's own rules, whichever subject they are for. */
public final class KnownRules {
    private KnownRules() {}

    /** The rules of every interface on the class path whose name is {@code dev.turnproof.tck...Contract}, by id. */
    public static List<RuleInfo> all() {
        List<Class<?>> contracts = ReflectionSupport.findAllClassesInPackage(
                "dev.turnproof.tck", Class::isInterface, name -> name.endsWith("Contract"));
        return RuleInfo.allIn(contracts.toArray(Class<?>[]::new)).stream()
                .sorted(RuleInfo.LISTING_ORDER)
                .toList();
    }

    /**
     * Refuses a name that is no rule of the subject or of the kit. One build's options and baseline may serve several
     * kinds of subject, so a rule that only others have is no typo.
     *
     * @param where the start of the message
     * @param alsoMeant other names that may be suggested
     */
    static void require(String name, Collection<RuleInfo> ofSubject, String where, List<String> alsoMeant) {
        if (ofSubject.stream().anyMatch(rule -> rule.id().equalsIgnoreCase(name))) {
            return;
        }
        List<String> ids = Stream.concat(ofSubject.stream(), Scanned.RULES.stream())
                .map(RuleInfo::id)
                .toList();
        if (ids.stream().noneMatch(name::equalsIgnoreCase)) {
            List<String> names = Stream.concat(alsoMeant.stream(), ids.stream()).toList();
            throw new CannotRunException(where + " names " + Show.text(name) + ", which is no rule"
                    + (alsoMeant.isEmpty() ? ". " : " or family. ") + Spelling.suggest(name, names)
                    + "\"turnproof rules\" lists them.");
        }
    }

    /** Scans at first use, which most checks never come to. */
    private static final class Scanned {
        static final List<RuleInfo> RULES = all();
    }
}
