package dev.turnproof.tck.internal.explorer.shrink;

import dev.turnproof.tck.internal.explorer.run.Failure;
import java.util.List;
import java.util.stream.Stream;

/**
 * The smallest case that was found, and what it needs.
 *
 * @param needs each was shown by experiment
 * @param suspects what is not plain in the case, and may or may not be needed
 */
public record Shrunk<C, R>(Failure<C, R> failure, List<Need> needs, List<Need> suspects) {
    /** A case on which nothing was tried. */
    public static <C, R> Shrunk<C, R> asItIs(Failure<C, R> failure) {
        return new Shrunk<>(
                failure,
                List.of(),
                Stream.concat(
                                Circumstances.of(failure).stream(),
                                Stream.of(new Need(Need.Sort.OPTION, "its earlier calls"))
                                        .filter(any -> !failure.dependsOnTiming()))
                        .toList());
    }

    public Stream<Need> all() {
        return Stream.concat(needs.stream(), suspects.stream());
    }

    public boolean hasMeasured(Need.Sort sort) {
        return needs.stream().anyMatch(need -> need.sort() == sort);
    }

    public boolean has(Need.Sort sort) {
        return all().anyMatch(need -> need.sort() == sort);
    }
}
