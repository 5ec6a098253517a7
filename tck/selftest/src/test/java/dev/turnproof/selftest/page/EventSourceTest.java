package dev.turnproof.selftest.page;

import static dev.turnproof.selftest.page.Page.eventually;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.Send;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The browser's own client, with none of the page's code. */
class EventSourceTest {
    @RegisterExtension
    final Page page = new Page();

    @TempDir
    Path state;

    @Test
    void seesEveryEventOnceAcrossACutAndRestarts() {
        var cut = new Hold();
        var restart = new Hold();
        var model = new ScriptedModel();
        model.on(
                "Count",
                reply().text("one")
                        .hold(cut)
                        .text("two")
                        .hold(restart)
                        .text("three")
                        .hold(new Hold()));
        page.site = new Site(Engine.builder(model).stateRoot(state), false);
        page.signIn();
        RunRef run = page.site
                .engine()
                .runs()
                .send(Send.of(page.site.engine().sessions().create("Counting").id(), "Count"));
        page.driver.executeScript("""
                const [session, run, token] = arguments;
                window.seen = [];
                return fetch(`/v1/sessions/${session}/tickets`, { method: "POST", headers: { Authorization: `Bearer ${token}` } })
                  .then((response) => response.json())
                  .then(({ ticket }) => {
                    window.source = new EventSource(
                        `/v1/sessions/${session}/runs/${run}/events?after_seq=0&ticket=${encodeURIComponent(ticket)}`);
                    source.onmessage = (message) => seen.push(message.data);
                  });""", run.sessionId(), run.runId(), Site.TOKEN);
        eventually(() -> assertThat(seen()).hasSize(2));

        page.site.relay.cut();
        cut.release();
        awaitStored(run, 3);
        assertThat(seen()).hasSize(2);
        page.site.relay.mend();
        eventually(() -> assertThat(seen()).hasSize(3));

        page.site.restartServer(() -> {
            restart.release();
            awaitStored(run, 4);
        });
        eventually(() -> assertThat(seen()).hasSize(4));

        page.site.restartServerAndEngine();
        eventually(() -> assertThat(page.driver.executeScript("return source.readyState === EventSource.CLOSED"))
                .isEqualTo(true));

        List<RunEvent> log = page.site.engine().runs().events(run, 0, 100).events();
        assertThat(seen()).isEqualTo(log.stream().map(RunEvent::toJson).toList());
        assertThat(log.get(log.size() - 1).toJson().toString()).contains("run.failed", "execution_lost");
    }

    private void awaitStored(RunRef run, long events) {
        eventually(() -> assertThat(page.site.engine().runs().events(run, 0, 1).lastSeq())
                .isEqualTo(events));
    }

    private List<JsonObject> seen() {
        return ((List<?>) page.driver.executeScript("return seen"))
                .stream().map(text -> JsonObject.parse((String) text)).toList();
    }
}
