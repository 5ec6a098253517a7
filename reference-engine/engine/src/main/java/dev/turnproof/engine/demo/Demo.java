package dev.turnproof.engine.demo;

import dev.turnproof.engine.Engine;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.host.Approval;
import dev.turnproof.engine.host.Host;
import java.time.Duration;
import java.util.List;

/** An engine that needs no key and no network. Its model is scripted: it picks a reply by a word in the prompt. */
public final class Demo {
    public static final String MODEL_NAME = "scripted-demo";

    /** One prompt for each thing that the demo can show. */
    public static final List<String> PROMPTS = List.of(
            "Tell me a long story",
            "Search the handbook",
            "Email the team",
            "Plan a trip",
            "Fail halfway",
            "Hit the token limit",
            "Compact the history");

    private Demo() {}

    /** A builder with the model, the tools, and a host that leaves each approval to a person. */
    public static EngineBuilder builder() {
        return builder(Duration.ofMillis(40));
    }

    /** @param pause the time between two words of a reply */
    public static EngineBuilder builder(Duration pause) {
        return withTools(Engine.builder(new DemoModel(pause)).modelName(MODEL_NAME));
    }

    /** Adds the demo's tools and host, which a real model can use too. No tool touches anything outside the session. */
    public static EngineBuilder withTools(EngineBuilder builder) {
        return builder.tool(DemoTools.SEARCH.optional())
                .tool(DemoTools.EMAIL.optional())
                .host(Host.NONE.onApproval(request -> Approval.DEFER));
    }
}
