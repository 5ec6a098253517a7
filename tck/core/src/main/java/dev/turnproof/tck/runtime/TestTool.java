package dev.turnproof.tck.runtime;

import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import java.util.Locale;

/** The tools that the scripted model asks for. */
public enum TestTool {
    /** Runs at once. */
    LOOKUP("query", "Looks something up."),
    /** Runs only after a person has approved. */
    TRANSFER("query", "Moves money. A person must approve it first."),
    /** The runtime answers it itself, with what a person says. */
    ASK_USER("question", "Asks the person a question.");

    private final String field;
    private final String description;

    TestTool(String field, String description) {
        this.field = field;
        this.description = description;
    }

    /** The name that the model uses. */
    public String toolName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String description() {
        return description;
    }

    /** The JSON Schema of its arguments: one string, and an optional integer {@code id}. */
    public JsonObject parameters() {
        return JsonObject.parse("""
                {"type": "object", "required": ["%1$s"],
                 "properties": {"%1$s": {"type": "string"}, "id": {"type": "integer"}}}""".formatted(field));
    }

    public String arguments(String query) {
        return JsonObject.EMPTY.with(field, query).toString();
    }

    /** The query or question in the arguments of a call, or the arguments themselves when they hold none. */
    public static String queryOf(String arguments) {
        try {
            JsonObject fields = JsonObject.parse(arguments);
            return fields.string(fields.has(ASK_USER.field) ? ASK_USER.field : LOOKUP.field);
        } catch (JsonException malformed) {
            return arguments;
        }
    }
}
