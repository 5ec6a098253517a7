package dev.turnproof.tck.internal.harness.junit;

import dev.turnproof.tck.internal.harness.gate.GateOptions;
import dev.turnproof.tck.internal.harness.gate.Shell;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The tool that runs the tests, and so the form of the command that repeats a rule. */
enum BuildTool {
    MAVEN,
    GRADLE,
    OTHER;

    static BuildTool running() {
        if (System.getProperty("org.gradle.test.worker") != null) {
            return GRADLE;
        }
        boolean maven =
                System.getProperty("surefire.test.class.path") != null || System.getProperty("maven.home") != null;
        return maven ? MAVEN : OTHER;
    }

    String repeat(Class<?> testClass, String method, Map<String, String> options) {
        String name = testClass.getName().substring(testClass.getName().lastIndexOf('.') + 1);
        String properties = join(options, option -> " -Dturnproof." + option + "=", "");
        return switch (this) {
            case MAVEN ->
                (name.matches("IT[A-Z].*|.*IT|.*ITCase") ? "mvn verify -Dit.test=" : "mvn test -Dtest=")
                        + Shell.word(name + "#" + method)
                        + properties;
            // Gradle passes variables on to the tests, but not system properties.
            case GRADLE ->
                join(
                                options,
                                option -> (Shell.WINDOWS ? "set " : "") + GateOptions.variable(option) + "=",
                                Shell.WINDOWS ? "&& " : " ")
                        + "gradle test --rerun --tests " + Shell.word(testClass.getName() + "." + method);
            case OTHER -> "run " + name + "." + method + " with" + properties;
        };
    }

    private static String join(Map<String, String> options, UnaryOperator<String> before, String after) {
        return options.entrySet().stream()
                .map(option -> before.apply(option.getKey()) + Shell.word(option.getValue()) + after)
                .collect(Collectors.joining());
    }
}
