package dev.turnproof.tck.internal.store.plans;

import dev.turnproof.api.json.Json;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.explorer.ingredient.Bytes;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** The kind of text that fills a record. */
enum Payload {
    ASCII("ASCII"),
    WIDE("many-byte"),
    /** Escapes, line breaks, control characters and lookalikes, all through the text. */
    AWKWARD("awkward");

    static final Ingredient<Payload> INGREDIENT = Ingredient.of("text", List.of(values()));

    private static final List<String> AWKWARD_TEXTS = Texts.all();
    private static final long ROOM_FOR_ALL =
            Json.of(String.join("-", AWKWARD_TEXTS) + "-").encodedSize();

    private final String words;

    Payload(String words) {
        this.words = words;
    }

    /** About that many bytes once it is encoded, and within the limits. */
    String text(int bytes, DeclaredLimits limits, Random random) {
        if (this != AWKWARD) {
            String wide = this == WIDE ? Texts.wide(Math.max(1, bytes * 6 / 17), random) : "";
            return this == WIDE && limits.admitsText(wide) ? wide : Texts.plain(bytes, random);
        }
        // A dash between them, or two halves of a surrogate pair could meet.
        if (bytes < ROOM_FOR_ALL) {
            return random.ints(0, AWKWARD_TEXTS.size())
                    .mapToObj(AWKWARD_TEXTS::get)
                    .filter(limits::admitsText)
                    .limit(4)
                    .collect(Collectors.joining("-"));
        }
        var pieces = new ArrayList<>(
                AWKWARD_TEXTS.stream().filter(limits::admitsText).toList());
        Collections.shuffle(pieces, random);
        String all = String.join("-", pieces) + "-";
        return all.repeat((int) (bytes / Json.of(all).encodedSize()));
    }

    /** Noise, text, or what compresses to nearly nothing and starts as gzip does. */
    byte[] content(int bytes, Random random) {
        return switch (this) {
            case ASCII -> Bytes.random(bytes, random);
            case WIDE -> Bytes.text(Texts.wide(bytes * 6 / 17, random));
            case AWKWARD ->
                Arrays.copyOf(
                        new byte[] {0x1f, (byte) 0x8b, 8, (byte) random.nextInt(), (byte) random.nextInt(), '\r', '\n'},
                        bytes);
        };
    }

    @Override
    public String toString() {
        return words;
    }
}
