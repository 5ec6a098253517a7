package dev.turnproof.engine.model.openai;

import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.engine.model.ToolSpec;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Some servers refuse every request that offers a tool, and say so only in words. */
final class ToolRefusal {

    /** Ollama for a model without tools, vLLM without automatic tool choice, and llama.cpp without Jinja templates. */
    private static final Pattern NO_TOOLS = Pattern.compile(
            "does not support tools|tool choice requires --enable-auto-tool-choice|tools param requires --jinja");

    /** OpenAI, also when the effort is the model's own default. */
    private static final String NOT_WHILE_REASONING = "Function tools with reasoning_effort are not supported";

    private ToolRefusal() {}

    /** A request that such a server takes, if there is one that gives up nothing that the caller asked for. */
    static Optional<ModelRequest> repair(ModelRequest request, FailedAttempt failed) {
        boolean reasoning = failed.detail().contains(NOT_WHILE_REASONING);
        if (request.tools().isEmpty()
                || !(reasoning || NO_TOOLS.matcher(failed.detail()).find())) {
            return Optional.empty();
        }
        if (request.tools().stream().allMatch(ToolSpec::optional)) {
            return Optional.of(new ModelRequest(
                    request.purpose(),
                    request.model(),
                    request.messages(),
                    List.of(),
                    request.reasoningEffort(),
                    request.credential()));
        }
        return reasoning && request.reasoningEffort() == null
                ? Optional.of(new ModelRequest(
                        request.purpose(),
                        request.model(),
                        request.messages(),
                        request.tools(),
                        "none",
                        request.credential()))
                : Optional.empty();
    }
}
