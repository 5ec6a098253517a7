package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Spelling;
import dev.turnproof.tck.pipe.CommandFixture;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.junit.platform.commons.support.ReflectionSupport;

/** The kit's own rules, whichever subject they are for. */
public final class KnownRules {
    private KnownRules() {}

    /** The rules of the engine's fixture, and of every {@code dev.turnproof.tck...Contract} on the class path, by id. */
    public static List<RuleInfo> all() {
        List<Class<?>> contracts = ReflectionSupport.findAllClassesInPackage(
                "dev.turnproof.tck", Class::isInterface, name -> name.matches(".*(Contract|EngineFixture)"));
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

    /**
     * The reference engine's rules that the option {@code only} names for a store that lacks them. They are no part of a
     * store's contract, but run over it when they are asked for by id.
     */
    public static List<RuleInfo> askedOfTheEngine(GateOptions options, Fixture fixture, List<RuleInfo> own) {
        boolean mayBeAStore = fixture instanceof StoreFixture || fixture instanceof CommandFixture;
        return options.only().stream()
                .filter(name -> mayBeAStore && name.matches(".*-2\\d\\d"))
                .flatMap(name -> Scanned.RULES.stream().filter(rule -> rule.id().equalsIgnoreCase(name)))
                .filter(rule -> !own.contains(rule))
                .distinct()
                .toList();
    }

    /** Scans at first use, which most checks never come to. */
    private static final class Scanned {
        static final List<RuleInfo> RULES = all();
    }
}
