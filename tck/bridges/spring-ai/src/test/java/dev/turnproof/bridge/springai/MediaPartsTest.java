package dev.turnproof.bridge.springai;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Fails when a new version of the framework has a field that the bridge does not try. */
class MediaPartsTest {
    @Test
    void everyFieldIsTried() {
        assertThat(SpringMessages.MODEL.untriedFields()).isEmpty();
    }
}
