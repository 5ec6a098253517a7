package dev.turnproof.tck.internal.harness.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class QuietLogTest {
    private final Logger logger = Logger.getLogger(QuietLogTest.class.getPackageName());

    @AfterEach
    void reset() {
        logger.setLevel(null);
    }

    @Test
    void theLevelComesBackWhenTheLastCheckEnds() {
        var first = new QuietLog(QuietLogTest.class);
        var second = new QuietLog(QuietLogTest.class);

        first.close();
        first.close();
        assertThat(logger.getLevel()).isEqualTo(Level.OFF);
        second.close();
        assertThat(logger.getLevel()).isNull();
    }

    @Test
    void aLevelThatSomebodyHasSetStays() {
        logger.setLevel(Level.FINE);

        try (var unused = new QuietLog(QuietLogTest.class)) {
            assertThat(logger.getLevel()).isEqualTo(Level.FINE);
        }
        assertThat(logger.getLevel()).isEqualTo(Level.FINE);
    }
}
