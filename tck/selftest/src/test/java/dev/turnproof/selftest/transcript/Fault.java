package dev.turnproof.selftest.transcript;

import dev.turnproof.tck.transcript.Transcripts;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A store with one defect.
 *
 * @param rule the rule that must catch it
 * @param evidence what that rule's failure must say
 */
record Fault(String name, String rule, String evidence, Shape shape, Function<Sound.Setting, Transcripts> store) {
    static List<Fault> all() {
        return Stream.of(
                        ContentFaults.all(),
                        CallFaults.all(),
                        KeyFaults.all(),
                        WriterFaults.all(),
                        DurabilityFaults.all())
                .flatMap(List::stream)
                .toList();
    }

    static Fault of(String rule, String name, String evidence, Function<Sound.Setting, Transcripts> store) {
        return new Fault(name, rule, evidence, Shape.FULL, store);
    }

    Fault on(Shape shape) {
        return new Fault(name, rule, evidence, shape, store);
    }

    @Override
    public String toString() {
        return rule + ": " + name;
    }
}
