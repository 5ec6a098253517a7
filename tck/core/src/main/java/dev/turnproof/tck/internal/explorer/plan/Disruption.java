package dev.turnproof.tck.internal.explorer.plan;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.util.function.UnaryOperator;

/**
 * Something that happens to the subject and is no call.
 *
 * @param detail for a driver that simulates it
 */
public record Disruption(Kind kind, Via via, JsonObject detail) {
    public static final Disruption RESTART = new Disruption(Kind.RESTART, Via.FIRST);
    public static final Disruption STOP_BACKEND = new Disruption(Kind.STOP_BACKEND, Via.FIRST);
    public static final Disruption START_BACKEND = new Disruption(Kind.START_BACKEND, Via.FIRST);

    /** {@code toString()} words it as a need. */
    public enum Kind {
        /** Every instance is closed in good order. */
        RESTART("a restart"),
        /** One instance is closed. Beside calls, it is opened again too. */
        CLOSE("an instance that closes or opens"),
        KILL("a kill"),
        STOP_BACKEND("an outage of the backend"),
        START_BACKEND("an outage of the backend"),
        POWER_LOSS("a power loss"),
        SIMULATED_KILL("a kill");

        private final String words;

        Kind(String words) {
            this.words = words;
        }

        /** During a call, such a one lets the call end and then puts the storage back to a moment inside it. */
        public boolean isSimulated() {
            return this == POWER_LOSS || this == SIMULATED_KILL;
        }

        @Override
        public String toString() {
            return words;
        }
    }

    public Disruption(Kind kind, Via via) {
        this(kind, via, JsonObject.EMPTY);
    }

    public static Disruption kill(Via via) {
        return new Disruption(Kind.KILL, via);
    }

    public static Disruption close(Via via) {
        return new Disruption(Kind.CLOSE, via);
    }

    Disruption through(UnaryOperator<Via> instead) {
        return new Disruption(kind, instead.apply(via), detail);
    }
}
