package dev.turnproof.tck.internal.harness.junit;

import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.gate.GateOptions;
import dev.turnproof.tck.junit.GateDefaults;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Finds the gate's options for a test class. */
final class Configuration {
    private Configuration() {}

    static GateOptions of(ExtensionContext context) {
        var defaults = new HashMap<String, String>();
        for (String option : defaults(context)) {
            String[] parts = option.split("=", 2);
            if (parts.length < 2 || !GateOptions.NAMES.contains(parts[0].strip())) {
                throw new CannotRunException("@GateDefaults has " + Show.text(option)
                        + ". Write name=value, with one of " + String.join(", ", GateOptions.NAMES) + ".");
            }
            defaults.put(parts[0].strip(), parts[1]);
        }
        return GateOptions.from(name -> value(context, name, defaults.get(name)));
    }

    /** It is found even where another option is wrong. */
    static Optional<Path> reportFolder(ExtensionContext context) {
        String byDefault = defaults(context).stream()
                .map(option -> option.split("=", 2))
                .filter(parts -> parts.length == 2 && parts[0].strip().equals("report"))
                .map(parts -> parts[1])
                .reduce((outer, inner) -> inner)
                .orElse(null);
        return GateOptions.reportFolder(name -> value(context, name, byDefault));
    }

    /**
     * A system property goes first and a variable second, so that either can override junit-platform.properties for one
     * run.
     */
    private static Optional<String> value(ExtensionContext context, String name, @Nullable String byDefault) {
        String key = "turnproof." + name;
        return Stream.of(
                        System.getProperty(key),
                        System.getenv(GateOptions.variable(name)),
                        context.getConfigurationParameter(key).orElse(null),
                        context.getConfigurationParameter(camelCase(key)).orElse(null),
                        byDefault)
                .filter(value -> value != null && !value.isBlank())
                .findFirst();
    }

    /** Maven users expect {@code failFast}, and a parameter that is ignored gives no sign. */
    private static String camelCase(String key) {
        return Pattern.compile("-(.)")
                .matcher(key)
                .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT));
    }

    /** A nested class starts from the defaults of the classes around it. */
    private static List<String> defaults(ExtensionContext context) {
        var defaults =
                new ArrayList<>(context.getParent().map(Configuration::defaults).orElse(List.of()));
        AnnotationSupport.findAnnotation(context.getTestClass(), GateDefaults.class)
                .ifPresent(found -> defaults.addAll(List.of(found.value())));
        return defaults;
    }
}
