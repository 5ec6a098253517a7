package dev.turnproof.engine.internal.loop;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Interaction;
import dev.turnproof.api.run.ToolUse;
import dev.turnproof.engine.internal.files.Notes;
import dev.turnproof.engine.tool.Tool;
import dev.turnproof.engine.tool.ToolContext;
import dev.turnproof.engine.tool.ToolException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** The tools that every engine offers. */
final class BuiltInTools {
    /** The loop parks the run on this tool, and never runs its body. */
    static final Tool ASK_USER = Tool.of(
                    "ask_user",
                    "Asks the user a question and waits for the answer.",
                    JsonObject.parse("""
                {"type": "object", "required": ["question"], "properties": {
                  "question": {"type": "string"}, "options": {"type": "array", "items": {"type": "string"}}}}"""),
                    (arguments, context) -> {
                        throw new IllegalStateException("a question is answered, not run");
                    })
            .optional();

    private static final JsonObject NOTE = JsonObject.parse("""
            {"type": "object", "required": ["name", "text"],
             "properties": {"name": {"type": "string"}, "text": {"type": "string"}}}""");
    private static final JsonObject NAME = JsonObject.parse("""
            {"type": "object", "required": ["name"], "properties": {"name": {"type": "string"}}}""");

    private BuiltInTools() {}

    /** @throws dev.turnproof.api.json.JsonException if the arguments are no question */
    static Interaction question(ToolUse call) {
        JsonObject arguments = JsonObject.parse(call.arguments());
        List<String> options =
                arguments.optional("options", all -> all.asArray().strings()).orElse(List.of());
        return new Interaction(
                call.callId(), Interaction.Kind.QUESTION, call.callId(), arguments.string("question"), options);
    }

    static List<Tool> memory(Path stateRoot) {
        Function<ToolContext, Notes> notes =
                context -> new Notes(stateRoot, context.turn().scope());
        return List.of(
                Tool.of(
                                "memory_save",
                                "Keeps a note for later conversations, in place of any of that name.",
                                NOTE,
                                (arguments, context) -> {
                                    JsonObject note = JsonObject.parse(arguments);
                                    notes.apply(context).save(note.string("name"), note.string("text"));
                                    return "Saved.";
                                })
                        .optional(),
                Tool.of(
                                "memory_read",
                                "Reads a note, or with no name lists the names of all notes.",
                                NAME.without("required"),
                                (arguments, context) -> {
                                    String name = arguments.isBlank()
                                            ? null
                                            : JsonObject.parse(arguments).stringOrNull("name");
                                    return name == null
                                            ? JsonArray.of(notes.apply(context).names(), Json::of)
                                                    .toString()
                                            : notes.apply(context)
                                                    .read(name)
                                                    .orElseThrow(() -> new ToolException("There is no such note."));
                                })
                        .optional(),
                Tool.of(
                                "memory_forget",
                                "Removes a note.",
                                NAME,
                                (arguments, context) -> notes.apply(context)
                                                .forget(JsonObject.parse(arguments)
                                                        .string("name"))
                                        ? "Removed."
                                        : "There was no such note.")
                        .optional());
    }
}
