package dev.turnproof.bridge.matrix;

import dev.turnproof.bridge.matrix.finding.AdkFindingsTest;
import dev.turnproof.bridge.matrix.finding.AgentExecutorFindingsTest;
import dev.turnproof.bridge.matrix.finding.AlibabaFindingsTest;
import dev.turnproof.bridge.matrix.finding.ChatClientFindingsTest;
import dev.turnproof.bridge.matrix.finding.Finding;
import dev.turnproof.bridge.matrix.finding.LangChain4jFindingsTest;
import dev.turnproof.bridge.matrix.finding.LangGraph4jSaverFindingsTest;
import dev.turnproof.bridge.matrix.finding.MongoFindingsTest;
import dev.turnproof.bridge.matrix.finding.RedisFindingsTest;
import dev.turnproof.bridge.matrix.finding.RunnerFindingsTest;
import dev.turnproof.bridge.matrix.finding.SpringAiFindingsTest;
import dev.turnproof.bridge.matrix.finding.SpringAiSessionFindingsTest;
import dev.turnproof.bridge.matrix.stock.Project;
import dev.turnproof.bridge.matrix.stock.Stock;
import dev.turnproof.tck.internal.harness.evidence.Signature;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A finding, and the test that shows it without the kit. */
record Confirmed(Finding finding, Method test) {
    static List<Confirmed> all() {
        return Stream.of(
                        SpringAiFindingsTest.class,
                        MongoFindingsTest.class,
                        RedisFindingsTest.class,
                        SpringAiSessionFindingsTest.class,
                        LangChain4jFindingsTest.class,
                        AdkFindingsTest.class,
                        LangGraph4jSaverFindingsTest.class,
                        AlibabaFindingsTest.class,
                        ChatClientFindingsTest.class,
                        AgentExecutorFindingsTest.class,
                        RunnerFindingsTest.class)
                .flatMap(tests -> Stream.of(tests.getDeclaredMethods()))
                .filter(test -> test.isAnnotationPresent(Finding.class))
                .map(test -> new Confirmed(test.getAnnotation(Finding.class), test))
                .sorted(Comparator.comparing(Confirmed::project)
                        .thenComparing(confirmed -> confirmed.finding().on()[0].kind(), Comparator.reverseOrder())
                        .thenComparing(Confirmed::plainestRule)
                        .thenComparing(confirmed -> confirmed.finding().title()))
                .toList();
    }

    Project project() {
        return finding.on()[0].project();
    }

    Standing standing() {
        if (!finding.promise().isEmpty()) {
            return Standing.BREAKS;
        }
        return finding.restsOn().isEmpty() ? Standing.LACKS : Standing.FAILS;
    }

    String plainestRule() {
        return finding.rules()[0];
    }

    /** Whether a rule that is about something else has tripped on this finding, by the kit's own diagnosis. */
    boolean blocks(Stock subject, Outcome result, List<Outcome> all) {
        return !result.signature().isEmpty()
                && all.stream()
                        .anyMatch(own ->
                                explains(subject, own) && Signature.explains(own.signature(), result.signature()));
    }

    boolean explains(Stock subject, Outcome result) {
        return result.isBroken()
                && List.of(finding.on()).contains(subject)
                && List.of(finding.rules()).contains(result.rule())
                && (result.story().isEmpty()
                        || finding.stories().length == 0
                        || Stream.of(finding.stories()).anyMatch(result.story()::contains));
    }
}
