package dev.turnproof.api.json;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A JSON number. It keeps its spelling, so no digit is lost, and compares by decimal value. */
public final class JsonNumber implements Json {
    private final String spelling;

    JsonNumber(String spelling) {
        this.spelling = spelling;
    }

    public static JsonNumber of(long value) {
        return new JsonNumber(Long.toString(value));
    }

    public static JsonNumber of(BigDecimal value) {
        return new JsonNumber(value.toString());
    }

    public BigDecimal value() {
        return new BigDecimal(spelling);
    }

    @Override
    public long asLong() {
        if (isShortInteger()) {
            return Long.parseLong(spelling);
        }
        try {
            return value().longValueExact();
        } catch (ArithmeticException e) {
            throw new JsonException("expected an integer of at most 64 bits but found another number", e);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JsonNumber number
                && (spelling.equals(number.spelling) || value().compareTo(number.value()) == 0);
    }

    @Override
    public int hashCode() {
        // Adding zero turns -0.0 into 0.0, which is the same decimal value.
        return Double.hashCode(Double.parseDouble(spelling) + 0.0);
    }

    @Override
    public String toString() {
        return spelling;
    }

    /** Up to 18 plain digits always fit in a long. */
    private boolean isShortInteger() {
        return spelling.length() <= 18
                && spelling.indexOf('.') < 0
                && spelling.indexOf('e') < 0
                && spelling.indexOf('E') < 0;
    }
}
