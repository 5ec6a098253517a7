package dev.turnproof.selftest.page;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Payload;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.tool.Tool;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HostileTextTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)><b>&amp;</b>";
    private static final String FRAMING = "\n\ndata: {}\r\n\u2028\uD83D\uDE42";

    @RegisterExtension
    final Page page = new Page();

    @Test
    void everyTextStaysText() {
        Tool tool = Tool.of("report", "Reports markup.", JsonObject.EMPTY, (arguments, context) -> {
            context.report(new Payload.Citation("script", MARKUP, "javascript:alert(1)"));
            context.report(new Payload.Citation("web", MARKUP, page.site.relay.origin() + "/health"));
            context.report(new Payload.KnowledgeGap(MARKUP));
            context.report(new Payload.RedFlag(MARKUP, MARKUP));
            context.saveArtifact(MARKUP, "text/html", new byte[1]);
            return MARKUP;
        });
        JsonObject question = JsonObject.EMPTY.with("question", MARKUP).with("options", JsonArray.of(Json.of(MARKUP)));
        var model = new ScriptedModel();
        model.on(
                MARKUP,
                reply().text(MARKUP, FRAMING).call("report", "{}").call(MARKUP, MARKUP),
                reply().call("ask_user", question.toString()),
                reply().text("Done."));
        page.open(Engine.builder(model).tool(tool));

        page.send(MARKUP);
        page.shows(".asked", MARKUP);
        page.shows(".interaction [type=button]", MARKUP);
        page.find(".interaction [type=button]").click();

        page.settled(1);
        page.shows(".reply", MARKUP + FRAMING, "Done.");
        page.shows("#session-name, #session-list span, .prompt, .aside q", MARKUP, MARKUP, MARKUP, MARKUP);
        page.shows(".callout span, .artifact bdi", MARKUP, MARKUP, MARKUP);
        page.shows(".sources li", MARKUP, MARKUP);
        page.shows(".tool-name", "report", MARKUP, "ask_user");
        page.shows("b, img:not(h1 img)");
        assertThat(page.texts(".sources a")).hasSize(1);
        assertThat(page.find(".sources a").getDomAttribute("href")).endsWith("/health");
        page.shows("#scripted, .chip");
    }
}
