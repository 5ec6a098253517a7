package dev.turnproof.tck.internal.explorer.plan;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Exchanges the names that keep one check apart from another, so that a plan can be played again or printed. */
public final class FreshNames implements UnaryOperator<String> {
    /** What {@code Subject.uniqueName()} gives, or a UUID made from it. */
    private static final Pattern UNIQUE =
            Pattern.compile("[0-9a-f]{8}-[0-9a-f]{4}-3[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}|t[a-z0-9]{10}");

    private final Map<String, String> exchanged = new HashMap<>();
    private final IntFunction<String> next;
    private final UnaryOperator<String> asUuid;

    /** @param next gives the first, the second and each further new name */
    public FreshNames(IntFunction<String> next, UnaryOperator<String> asUuid) {
        this.next = next;
        this.asUuid = asUuid;
    }

    /** For printing: "tenant1", "tenant2" and so on. */
    public static FreshNames shortened(String noun) {
        return new FreshNames(number -> noun + number, UnaryOperator.identity());
    }

    public static boolean holdsOne(String name) {
        return UNIQUE.matcher(name).find();
    }

    /** Whether the name is a unique one and nothing more. */
    public static boolean isPlain(String name) {
        return UNIQUE.matcher(name).matches();
    }

    @Override
    public String apply(String name) {
        return UNIQUE.matcher(name).replaceAll(found -> {
            int number = exchanged.size() + 1;
            return exchanged.computeIfAbsent(
                    found.group(), old -> old.contains("-") ? asUuid.apply(next.apply(number)) : next.apply(number));
        });
    }
}
