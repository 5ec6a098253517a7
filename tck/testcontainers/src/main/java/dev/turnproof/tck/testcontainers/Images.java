package dev.turnproof.tck.testcontainers;

import java.util.Locale;
import java.util.stream.Stream;
import org.testcontainers.utility.DockerImageName;

/** Chooses the image of a database. */
final class Images {
    private Images() {}

    static String configured(String product, String otherwise) {
        return Stream.of(
                        System.getProperty("turnproof." + product + ".image"),
                        System.getenv("TURNPROOF_" + product.toUpperCase(Locale.ROOT) + "_IMAGE"))
                .filter(image -> image != null && !image.isBlank())
                .findFirst()
                .orElse(otherwise);
    }

    /** Testcontainers refuses an image from a mirror or a fork unless it is told what the image replaces. */
    static DockerImageName standingInFor(String product, String image) {
        return DockerImageName.parse(image.strip()).asCompatibleSubstituteFor(product);
    }
}
