package dev.turnproof.tck.projection;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.evidence.Show;

/** What a client wants from the server because of an event. */
public sealed interface Request {
    /** As the vectors write it. */
    JsonObject toJson();

    /** Whether this request gets the client all that the needed one would. */
    default boolean covers(Request needed) {
        return equals(needed);
    }

    /** Reads a run after a number: to fill a gap, or to follow the turn into its next run. */
    record Read(String runId, long afterSeq) implements Request {
        @Override
        public boolean covers(Request needed) {
            return needed instanceof Read read && read.runId.equals(runId) && afterSeq <= read.afterSeq;
        }

        @Override
        public JsonObject toJson() {
            return JsonObject.EMPTY.with("kind", "read").with("runId", runId).with("afterSeq", afterSeq);
        }

        @Override
        public String toString() {
            return "read " + Show.text(runId) + " after " + afterSeq;
        }
    }

    /** The turn is over: stops following it, and fetches the session again. */
    record Refresh() implements Request {
        @Override
        public JsonObject toJson() {
            return JsonObject.EMPTY.with("kind", "refresh");
        }

        @Override
        public String toString() {
            return "refresh the session";
        }
    }

    /** Anything that changes the world, such as a send, an answer, a cancel or a tool's execution. */
    record Command(String name) implements Request {
        @Override
        public JsonObject toJson() {
            return JsonObject.EMPTY.with("kind", "command").with("name", name);
        }

        @Override
        public String toString() {
            return "the command " + Show.text(name);
        }
    }
}
