package dev.turnproof.engine.internal.loop;

import dev.turnproof.api.message.Message;
import dev.turnproof.engine.internal.config.Settings;
import dev.turnproof.engine.internal.config.Sizes;
import dev.turnproof.engine.model.ToolSpec;
import dev.turnproof.engine.tool.Extension;
import dev.turnproof.engine.tool.Tool;
import dev.turnproof.engine.tool.TurnContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tools and system message of one run. */
record Toolbox(Map<String, Tool> tools, List<Message> system) {
    static Toolbox assemble(Settings settings, TurnContext turn) {
        var tools = new ArrayList<>(List.of(BuiltInTools.ASK_USER));
        if (settings.stateRoot() != null) {
            tools.addAll(BuiltInTools.memory(settings.stateRoot()));
        }
        var context = new ArrayList<String>();
        for (Extension extension : settings.extensions()) {
            tools.addAll(extension.tools(turn));
            context.add(extension.systemContext(turn));
        }
        context.removeIf(String::isEmpty);
        var byName = new LinkedHashMap<String, Tool>();
        tools.forEach(tool -> byName.put(tool.name(), tool));
        return new Toolbox(
                byName, context.isEmpty() ? List.of() : List.of(Message.system(String.join("\n\n", context))));
    }

    List<ToolSpec> specs() {
        return tools.values().stream().map(Tool::spec).toList();
    }

    /** What every request spends on these. */
    long tokens() {
        return Sizes.tokens(system)
                + specs().stream()
                        .mapToLong(spec -> Sizes.tokens(spec.name() + spec.description() + spec.parameters()))
                        .sum();
    }
}
