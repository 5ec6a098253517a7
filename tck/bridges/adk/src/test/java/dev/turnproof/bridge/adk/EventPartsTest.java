package dev.turnproof.bridge.adk;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Fails when a new version of the framework has a field that the bridge does not try. */
class EventPartsTest {
    @Test
    void everyFieldIsTried() {
        // A partial event is not stored, which rules of its own check.
        assertThat(Events.MODEL.untriedFields()).containsExactly("Event.partial");
    }
}
