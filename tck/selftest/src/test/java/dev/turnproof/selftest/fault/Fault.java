package dev.turnproof.selftest.fault;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A subject with one defect, and the rules that must catch it.
 *
 * @param defect one short sentence, from which the name is made
 * @param sources the public reports or projects that it is modelled on
 * @param fixture gives a new subject each time, since a fault may keep state
 * @param racy whether it may hide by luck even from a rule that does not depend on timing
 */
public record Fault(
        String defect,
        List<String> sources,
        Supplier<? extends Fixture> fixture,
        List<Catch> catches,
        Settings settings,
        boolean racy) {
    /** @param symptom is found in the rule's failure, so that it fails for the right reason */
    public record Catch(String rule, Pattern symptom) {}

    public static Fault of(String defect, Supplier<? extends Fixture> fixture) {
        return new Fault(defect, List.of(), fixture, List.of(), Settings.DEFAULT, false);
    }

    public static String nameOf(String defect) {
        return defect.toLowerCase(Locale.ROOT)
                .replaceAll("[',]", "")
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
    }

    public String name() {
        return nameOf(defect);
    }

    public Fault from(String... more) {
        var all = Stream.concat(sources.stream(), Stream.of(more)).filter(source -> !source.isEmpty());
        return new Fault(defect, all.toList(), fixture, catches, settings, racy);
    }

    public Fault caughtBy(String rule, String words) {
        return caughtBy(rule, Pattern.compile(words, Pattern.LITERAL));
    }

    public Fault caughtBy(String rule, Pattern symptom) {
        var all = Stream.concat(catches.stream(), Stream.of(new Catch(rule, symptom)));
        return new Fault(defect, sources, fixture, all.toList(), settings, racy);
    }

    /** For a fault that shows only as something that never happens, which costs its rule a whole timeout. */
    public Fault hanging(Duration timeout) {
        return new Fault(defect, sources, fixture, catches, settings.withTimeout(timeout), true);
    }

    public Fault at(Effort effort) {
        return new Fault(defect, sources, fixture, catches, settings.withEffort(effort), racy);
    }

    public Fault dependingOnTiming() {
        return new Fault(defect, sources, fixture, catches, settings, true);
    }
}
