package dev.turnproof.tck.internal.store.plans;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import java.util.List;

/** The ways in which an expected revision, or a batch's first number, can be wrong. */
enum WrongNumber {
    STALE("stale"),
    AHEAD("one too high"),
    /** Right in its low 32 bits. */
    WRAPPED("2^32 too high");

    static final Ingredient<WrongNumber> INGREDIENT = Ingredient.of("wrong number", List.of(values()));

    private final String words;

    WrongNumber(String words) {
        this.words = words;
    }

    ScopedCall.Reference reference(Port port) {
        return switch (this) {
            case STALE -> port == Port.EVENTS ? new ScopedCall.Reference(0, -1) : new ScopedCall.Reference(1, 0);
            case AHEAD -> new ScopedCall.Reference(0, 1);
            case WRAPPED -> new ScopedCall.Reference(0, 1L << 32);
        };
    }

    @Override
    public String toString() {
        return words;
    }
}
