package dev.turnproof.engine.demo;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Payload;
import dev.turnproof.engine.tool.Tool;
import dev.turnproof.engine.tool.ToolContext;
import java.nio.charset.StandardCharsets;

/** Two pretend tools: one that reports everything a tool can, and one that needs approval. */
final class DemoTools {
    static final Tool SEARCH = Tool.of(
            "search_handbook",
            "Searches the on-call handbook.",
            schemaOf("query"),
            (arguments, context) -> search(context));

    static final Tool EMAIL = Tool.of(
                    "send_email",
                    "Pretends to send an email to the team.",
                    schemaOf("subject"),
                    (arguments, context) ->
                            "Pretended to send \"" + JsonObject.parse(arguments).string("subject") + "\".")
            .requiringApproval();

    private static final String FINDING = "Roll back first, and find the cause afterwards.";

    private DemoTools() {}

    private static String search(ToolContext context) {
        context.report(new Payload.Citation("handbook-3", "On-call handbook, chapter 3: Rollbacks", null));
        context.report(new Payload.KnowledgeGap("The handbook does not cover database migrations."));
        context.report(new Payload.RedFlag("warning", "Chapter 3 was last reviewed two years ago."));
        context.saveArtifact("findings.txt", "text/plain", (FINDING + "\n").getBytes(StandardCharsets.UTF_8));
        return FINDING;
    }

    private static JsonObject schemaOf(String field) {
        return JsonObject.parse("""
                {"type": "object", "required": ["%1$s"], "properties": {"%1$s": {"type": "string"}}}""".formatted(field));
    }
}
