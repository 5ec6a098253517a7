package dev.turnproof.api.json;

/** Text that is not JSON, or a value of another shape than the reader needs. */
public final class JsonException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public JsonException(String message) {
        super(message);
    }

    public JsonException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Names only the kind found, because the value may be somebody's conversation. */
    static JsonException expected(String wanted, Json found) {
        return new JsonException("expected " + wanted + " but found " + kindOf(found));
    }

    private static String kindOf(Json value) {
        if (value instanceof JsonObject) {
            return "an object";
        }
        if (value instanceof JsonArray) {
            return "an array";
        }
        if (value instanceof JsonString) {
            return "a string";
        }
        return value instanceof JsonNumber ? "a number" : value.toString();
    }
}
