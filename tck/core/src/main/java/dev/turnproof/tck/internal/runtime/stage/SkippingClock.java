package dev.turnproof.tck.internal.runtime.stage;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The real time plus whatever a rule has skipped, so that no rule waits for a lease to lapse. */
public final class SkippingClock extends Clock {
    private Duration skipped = Duration.ZERO;
    private @Nullable Instant stoppedAt;

    public synchronized void skip(Duration time) {
        skipped = skipped.plus(time);
    }

    /** From now on only {@link #skip} moves it. */
    public synchronized void stop() {
        stoppedAt = Instant.now();
    }

    @Override
    public synchronized Instant instant() {
        return (stoppedAt == null ? Instant.now() : stoppedAt).plus(skipped);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return Clock.offset(Clock.system(zone), Duration.between(Instant.now(), instant()));
    }
}
