package dev.turnproof.tck.rule;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** A rule and the method that checks it. */
public record RuleInfo(
        String id, Family family, Level level, Phase phase, int since, String text, String cause, Method method) {
    /** By family, then by number. */
    public static final Comparator<RuleInfo> LISTING_ORDER = Comparator.comparing(RuleInfo::family)
            .thenComparing(rule -> rule.id().length())
            .thenComparing(RuleInfo::id);

    public static final Comparator<RuleInfo> RUNNING_ORDER = Comparator.comparing(RuleInfo::phase)
            // An example shows a defect in a few steps, and spares the generated conversations the search for it.
            .thenComparing(rule -> rule.id().matches(".*-18\\d"))
            // A runtime's example is not shrunk, so a defect that needs no stranger has to be met without one first.
            .thenComparing(rule -> rule.phase() == Phase.RUNTIME && rule.family() == Family.SCOPE)
            .thenComparing(LISTING_ORDER);

    public static RuleInfo of(Method method) {
        Rule rule = method.getAnnotation(Rule.class);
        Family family = Arrays.stream(method.getAnnotationsByType(Tag.class))
                .flatMap(tag -> Family.named(tag.value()).stream())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(method + " has no @Tag that names its family"));
        return new RuleInfo(
                rule.id(), family, rule.level(), rule.phase(), rule.since(), rule.text(), rule.cause(), method);
    }

    /** Every rule that the contracts declare or inherit, once each, in running order. */
    public static List<RuleInfo> allIn(Class<?>... contracts) {
        return Arrays.stream(contracts)
                .flatMap(contract -> Arrays.stream(contract.getMethods()))
                .filter(method -> method.isAnnotationPresent(Rule.class))
                .distinct()
                .map(RuleInfo::of)
                .sorted(RUNNING_ORDER)
                .toList();
    }

    /** Whether a faulty subject may pass by luck. */
    public boolean dependsOnTiming() {
        return phase == Phase.RACE || phase == Phase.KILL;
    }

    public RuleInfo withLevel(Level level) {
        return new RuleInfo(id, family, level, phase, since, text, cause, method);
    }
}
