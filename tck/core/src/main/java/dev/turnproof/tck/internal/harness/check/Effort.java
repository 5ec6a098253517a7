package dev.turnproof.tck.internal.harness.check;

import java.util.Locale;

/** How hard the rules try. Every rule runs at every effort; sizes, counts and rounds differ. */
public enum Effort {
    QUICK,
    STANDARD,
    THOROUGH;

    public int pick(int quick, int standard, int thorough) {
        return switch (this) {
            case QUICK -> quick;
            case STANDARD -> standard;
            case THOROUGH -> thorough;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
