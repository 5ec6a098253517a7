package dev.turnproof.selftest.gallery;

import dev.turnproof.tck.rule.Phase;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The slowest part of the gallery, in a class of its own so that the build's second JVM can take it. */
class KillGalleryTest {
    static List<Exhibit> faultIsCaughtForItsReason() {
        return Gallery.exhibits().stream().filter(KillGalleryTest::takes).toList();
    }

    static boolean takes(Exhibit exhibit) {
        return exhibit.rule().phase() == Phase.KILL;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void faultIsCaughtForItsReason(Exhibit exhibit) {
        GalleryTest.assertCaught(exhibit);
    }
}
