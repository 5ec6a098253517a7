package dev.turnproof.tck.internal.transcript.framework;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** For a framework whose ids are any objects. A plan names such an id by a text, as in {@code (Long) name #2}. */
public final class ObjectIds {
    /** Marks a fixture that passes each id through {@link #toObject}. */
    public interface Offered {}

    private static final Pattern FORM = Pattern.compile("\\((Integer|Long|UUID)\\) (.+) #([0-3])");

    /** The numbers that these give differ, and have in turn the same double, the same hash code and the same int. */
    private static final long[] FLIPS = {0, 1, 1L << 32 | 1, 1L << 40};

    private ObjectIds() {}

    /** For each type, ids that are nearly the same. */
    public static List<List<String>> around(String name) {
        return Stream.of("Long", "UUID", "Integer")
                .map(type -> IntStream.range(0, type.equals("Integer") ? 2 : FLIPS.length)
                        .mapToObj(i -> "(" + type + ") " + name + " #" + i)
                        .toList())
                .toList();
    }

    /** Any other text stays as it is. */
    public static Object toObject(String id) {
        Matcher parts = FORM.matcher(id);
        if (!parts.matches()) {
            return id;
        }
        UUID base = UUID.nameUUIDFromBytes(parts.group(2).getBytes(StandardCharsets.UTF_8));
        long number = base.getLeastSignificantBits() ^ FLIPS[Integer.parseInt(parts.group(3))];
        return switch (parts.group(1)) {
            case "Integer" -> (Object) (int) (number & Integer.MAX_VALUE);
            case "Long" -> (Object) (number & Long.MAX_VALUE);
            default -> new UUID(base.getMostSignificantBits(), number);
        };
    }
}
