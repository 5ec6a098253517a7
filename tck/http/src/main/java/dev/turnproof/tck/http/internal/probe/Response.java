package dev.turnproof.tck.http.internal.probe;

import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import java.net.http.HttpHeaders;
import java.util.function.Function;

/** A whole answer to the request that {@code call} describes. */
public record Response(String call, int status, HttpHeaders headers, String body) {

    /** Empty if it is absent. */
    public String header(String name) {
        return headers.firstValue(name).orElse("");
    }

    public boolean succeeded() {
        return status / 100 == 2;
    }

    public Response expectSuccess() {
        if (!succeeded()) {
            throw new Violation(call + " was answered with " + this + ", though it is valid.");
        }
        return this;
    }

    /** Breaks the rule unless this is a success that the reader can make sense of. */
    public <T> T as(Function<JsonObject, T> read) {
        expectSuccess();
        try {
            return read.apply(JsonObject.parse(body));
        } catch (JsonException e) {
            throw new Violation("The answer to " + call + " is malformed: " + e.getMessage() + ".");
        }
    }

    /** @param expected a status and a code, such as "404 run_not_found" */
    public void expectRefusal(String expected) {
        if (!toString().equals(expected)) {
            throw new Violation(call + " was answered with " + this + ", not " + expected + ".");
        }
    }

    /** A failed {@code If-Match}: RFC 9110's own status with any body, or this API's conflict. */
    public void expectStale() {
        if (status != 412 && !toString().equals("409 revision_conflict")) {
            throw new Violation(call + " was answered with " + this + ", not 409 revision_conflict or 412.");
        }
    }

    /** The status, and for a refusal its code. */
    @Override
    public String toString() {
        try {
            return succeeded()
                    ? String.valueOf(status)
                    : status + " " + JsonObject.parse(body).string("code");
        } catch (JsonException e) {
            return status + " " + Show.text(body);
        }
    }
}
