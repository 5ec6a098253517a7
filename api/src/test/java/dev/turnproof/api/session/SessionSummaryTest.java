package dev.turnproof.api.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.error.CorruptRecordException;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class SessionSummaryTest {
    private static final Instant TIME = Instant.parse("2027-01-02T03:04:05.678Z");
    private static final SessionSummary SUMMARY =
            new SessionSummary("s", "a\0b\ud83d", "reusable", "w", true, TIME, TIME, TIME);

    @Test
    void decodesWhatItEncoded() {
        assertThat(SUMMARY.encode()).doesNotContain("\0", "\ud83d");
        assertThat(SessionSummary.decode(SUMMARY.encode())).isEqualTo(SUMMARY);
    }

    @Test
    void storedTextThatIsNoSummaryIsDamage() {
        String withoutId = SUMMARY.toJson().with("id", "").toString();

        assertThatThrownBy(() -> SessionSummary.decode("{")).isInstanceOf(CorruptRecordException.class);
        assertThatThrownBy(() -> SessionSummary.decode(withoutId)).isInstanceOf(CorruptRecordException.class);
    }
}
