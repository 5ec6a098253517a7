package dev.turnproof.tck.internal.projection;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.projection.Request;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that reaches a client, and what must hold afterwards.
 *
 * @param malformed whether the text is no event, so that the client may throw
 * @param views the right views; more than one only where a client may either drop or keep an early event
 * @param needs what a client that declares requests must ask for
 */
record Arrival(
        String sessionId,
        String text,
        boolean malformed,
        List<JsonObject> views,
        @Nullable Request needs) {

    String label() {
        if (malformed) {
            return "malformed " + Show.visible(text);
        }
        JsonObject event = JsonObject.parse(text);
        String said = event.object("payload").stringOrNull("text");
        return event.string("runId") + " #" + event.integer("seq") + " " + event.string("type")
                + (said == null ? "" : " " + Show.text(said));
    }
}
