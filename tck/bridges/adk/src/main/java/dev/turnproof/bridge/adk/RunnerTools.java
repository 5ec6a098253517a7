package dev.turnproof.bridge.adk;

import com.google.adk.tools.Annotations.Schema;
import com.google.adk.tools.FunctionTool;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.runtime.TestTool;
import dev.turnproof.tck.runtime.ToolRunner;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The kit's tools as function tools. It is public because ADK calls it by reflection. */
public final class RunnerTools {
    private final ToolRunner tools;

    RunnerTools(ToolRunner tools) {
        this.tools = tools;
    }

    List<FunctionTool> all() {
        return List.of(
                FunctionTool.create(this, TestTool.LOOKUP.toolName()),
                FunctionTool.create(this, TestTool.TRANSFER.toolName(), true));
    }

    public Map<String, Object> lookup(
            @Schema(name = "query") String query, @Schema(name = "id", optional = true) @Nullable Long id) {
        return run(TestTool.LOOKUP, query, id);
    }

    public Map<String, Object> transfer(
            @Schema(name = "query") String query, @Schema(name = "id", optional = true) @Nullable Long id) {
        return run(TestTool.TRANSFER, query, id);
    }

    private Map<String, Object> run(TestTool tool, String query, @Nullable Long id) {
        JsonObject arguments = JsonObject.EMPTY.with("query", query).with("id", id == null ? null : Json.of(id));
        return Map.of("result", tools.run(tool.toolName(), arguments.toString()));
    }
}
