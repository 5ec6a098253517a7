package dev.turnproof.bridge.springaisession;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Fails when a new version of the framework has a field that the bridge does not try. */
class SessionEventsTest {
    @Test
    void everyFieldIsTried() {
        // Only a compaction archives an event, and REV-309 checks that.
        assertThat(SessionEvents.MODEL.untriedFields()).containsExactly("SessionEvent.archived");
    }
}
