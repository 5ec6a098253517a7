package dev.turnproof.tck.internal.harness.junit;

import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.gate.GateOptions;
import dev.turnproof.tck.junit.GateDefaults;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Finds the gate's options for a test class. */
final class Configuration {
    private Configuration() {}

    /**
     * A system property goes first and a variable second, so that either can override junit-platform.properties for one
     * run.
     */
    static GateOptions of(ExtensionContext context) {
        Map<String, String> defaults = defaults(context);
        return GateOptions.from(name -> {
            String key = "turnproof." + name;
            return Stream.of(
                            System.getProperty(key),
                            System.getenv(GateOptions.variable(name)),
                            context.getConfigurationParameter(key).orElse(null),
                            context.getConfigurationParameter(camelCase(key)).orElse(null),
                            defaults.get(name))
                    .filter(value -> value != null && !value.isBlank())
                    .findFirst();
        });
    }

    /** Maven users expect {@code failFast}, and a parameter that is ignored gives no sign. */
    private static String camelCase(String key) {
        return Pattern.compile("-(.)")
                .matcher(key)
                .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT));
    }

    /** A nested class starts from the defaults of the classes around it. */
    private static Map<String, String> defaults(ExtensionContext context) {
        var defaults =
                new HashMap<>(context.getParent().map(Configuration::defaults).orElse(Map.of()));
        for (String option : AnnotationSupport.findAnnotation(context.getTestClass(), GateDefaults.class)
                .map(found -> List.of(found.value()))
                .orElse(List.of())) {
            String[] parts = option.split("=", 2);
            if (parts.length < 2 || !GateOptions.NAMES.contains(parts[0].strip())) {
                throw new CannotRunException("@GateDefaults has " + Show.text(option)
                        + ". Write name=value, with one of " + String.join(", ", GateOptions.NAMES) + ".");
            }
            defaults.put(parts[0].strip(), parts[1]);
        }
        return defaults;
    }
}
