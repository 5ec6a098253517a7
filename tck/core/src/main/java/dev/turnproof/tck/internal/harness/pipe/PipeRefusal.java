package dev.turnproof.tck.internal.harness.pipe;

import dev.turnproof.api.json.JsonObject;

/** The {@code error} of a reply. A server throws it to give that reply. */
public final class PipeRefusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient JsonObject error;

    public PipeRefusal(JsonObject error) {
        super(error.toString());
        this.error = error;
    }

    public static PipeRefusal of(String code) {
        return new PipeRefusal(JsonObject.EMPTY.with("code", code));
    }

    public String code() {
        return error.string("code");
    }

    public JsonObject error() {
        return error;
    }
}
