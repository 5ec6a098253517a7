package dev.turnproof.selftest.transcript;

import dev.turnproof.tck.transcript.Transcripts;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A store with one defect, as a child JVM can find it again by its name.
 *
 * @param rule the rule that must catch it
 * @param evidence what that rule's failure must say
 * @param sources the public reports that it is modelled on
 */
record Defect(
        String name,
        String rule,
        String evidence,
        Shape shape,
        List<String> sources,
        Function<Sound.Setting, Transcripts> store) {
    static List<Defect> all() {
        return Stream.of(
                        ContentFaults.all(),
                        CallFaults.all(),
                        KeyFaults.all(),
                        WriterFaults.all(),
                        DurabilityFaults.all(),
                        BackendFaults.all(),
                        FrameworkFaults.all(),
                        SessionFaults.all(),
                        ShortcutFaults.all())
                .flatMap(List::stream)
                .toList();
    }

    static Defect of(String rule, String name, String evidence, Function<Sound.Setting, Transcripts> store) {
        return new Defect(name, rule, evidence, Shape.FULL, List.of(), store);
    }

    Defect on(Shape shape) {
        return new Defect(name, rule, evidence, shape, sources, store);
    }

    Defect from(String... sources) {
        return new Defect(name, rule, evidence, shape, List.of(sources), store);
    }
}
