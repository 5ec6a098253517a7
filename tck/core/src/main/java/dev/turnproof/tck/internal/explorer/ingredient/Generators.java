package dev.turnproof.tck.internal.explorer.ingredient;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.fixture.DeclaredLimits;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Random values within a subject's declared limits. Build them inside {@link Property#check}'s supplier. */
public final class Generators {
    private Generators() {}

    /** Awkward texts in any combination, since jqwik's own strings never hold the worst of them. */
    public static Arbitrary<String> texts(DeclaredLimits limits) {
        Arbitrary<String> piece = Arbitraries.oneOf(
                Arbitraries.of("a", "b", "word"),
                Arbitraries.of(Texts.all()),
                Arbitraries.integers().between(1, Character.MAX_CODE_POINT).map(Character::toString));
        return piece.filter(limits::admitsText).list().ofMaxSize(3).map(pieces -> String.join("", pieces));
    }

    /** Any JSON that a store must keep, a few levels deep. */
    public static Arbitrary<Json> values(DeclaredLimits limits) {
        Arbitrary<String> texts = texts(limits);
        List<Json> known =
                Values.required().stream().filter(limits::admitsRecord).toList();
        Arbitrary<Json> value = Arbitraries.oneOf(
                texts.<Json>map(Json::of),
                Arbitraries.of(known),
                Arbitraries.longs().between(-(1L << 53), 1L << 53).<Json>map(Json::of),
                // An odd significand keeps clear of the powers of two, where the shortest form is ambiguous.
                Arbitraries.longs()
                        .between(1L << 52, (0x7ffL << 52) - 1)
                        .<Json>map(bits -> Values.shortest(Double.longBitsToDouble(bits | 1))));
        for (int level = 0; level < 2; level++) {
            value = Arbitraries.oneOf(
                    value,
                    value.list().ofMaxSize(4).<Json>map(JsonArray::of),
                    Arbitraries.maps(texts, value).ofMaxSize(4).<Json>map(JsonObject::of));
        }
        return value;
    }
}
