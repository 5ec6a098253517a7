package dev.turnproof.tck.internal.checkpoint.plans;

import dev.turnproof.api.json.Json;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.explorer.ingredient.Values;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Divides the awkward values into those that any graph's state may hold, and those that common serializers give up on. */
public final class OrdinaryValues {
    private static final Set<Texts> RARE_TEXTS = EnumSet.of(Texts.NUL, Texts.UNPAIRED_SURROGATES);
    private static final Set<Values> RARE_VALUES = EnumSet.of(Values.RESERVED_KEYS, Values.BEYOND_DOUBLES);

    private OrdinaryValues() {}

    public static List<Json> texts() {
        return Stream.of(Texts.values())
                .filter(kind -> !RARE_TEXTS.contains(kind))
                .flatMap(kind -> kind.examples().stream())
                .<Json>map(Json::of)
                .toList();
    }

    public static List<Json> others() {
        return Stream.of(Values.values())
                .filter(kind -> !RARE_VALUES.contains(kind))
                .flatMap(kind -> kind.examples().stream())
                .toList();
    }

    public static List<Json> rareTexts() {
        return RARE_TEXTS.stream()
                .flatMap(kind -> kind.examples().stream())
                .<Json>map(Json::of)
                .toList();
    }
}
