package dev.turnproof.tck.internal.harness.junit;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

/** Runs test classes as a consumer's build would, and keeps what they print. */
final class Jupiter {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    EngineExecutionResults run(Map<String, String> parameters, Class<?>... classes) {
        var kit = EngineTestKit.engine("junit-jupiter").configurationParameters(parameters);
        Arrays.stream(classes).forEach(testClass -> kit.selectors(selectClass(testClass)));
        PrintStream console = System.out;
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            return kit.execute();
        } finally {
            System.setOut(console);
        }
    }

    String printed() {
        return printed.toString(StandardCharsets.UTF_8);
    }

    static List<String> failures(Events events) {
        return events.failed().stream()
                .map(event -> event.getRequiredPayload(TestExecutionResult.class)
                        .getThrowable()
                        .orElseThrow()
                        .getMessage())
                .toList();
    }
}
