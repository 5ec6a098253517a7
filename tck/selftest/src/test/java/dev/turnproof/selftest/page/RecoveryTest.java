package dev.turnproof.selftest.page;

import static dev.turnproof.selftest.page.Page.eventually;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.engine.Engine;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What happens to a reply that the model has begun, and holds until the test lets it go on. */
class RecoveryTest {
    @RegisterExtension
    final Page page = new Page();

    private final ScriptedModel model = new ScriptedModel();
    private final Hold first = new Hold();
    private final Hold second = new Hold();

    @BeforeEach
    void beginAReply() {
        model.on(
                "Count",
                reply().text("one ").hold(first).text("two ").hold(second).text("three"));
        page.open(Engine.builder(model));
        page.send("Count");
        page.shows(".reply", "one ");
    }

    @Test
    void droppedConnectionCatchesUpAndReplayChangesNothing() {
        page.click("Drop the connection");
        first.release();
        page.shows(".reply", "one two ");
        page.shows(".note", "Connection dropped. The run goes on.", "Reconnected with after_seq=2");
        page.shows("#link", "Live");

        page.click("Replay from zero");
        page.shows("#check-replay dd", "holds: from 3 events");
        page.shows("#check-order dd", "holds: 3 applied, 3 ignored");
        second.release();

        finishesOnce();
    }

    @Test
    void reloadCarriesOn() {
        page.driver.navigate().refresh();
        page.shows(".reply", "one ");
        first.release();
        second.release();

        finishesOnce();
    }

    @Test
    void lostNetworkIsSaidAndIsNoEnding() {
        page.site.relay.cut();
        page.mentions(".offline", "The turn may still be running.");
        first.release();
        second.release();
        page.shows(".reply, .turn-status", "one ", "Running");

        page.site.relay.mend();

        finishesOnce();
        page.shows(".offline");
    }

    @Test
    void stopCancelsTheRunAndTheQueueMovesOn() {
        page.send("Next");
        page.shows(".queued .prompt", "Next");

        page.click("Stop");

        page.settled(2);
        page.shows(".turn-status", "Stopped", "Completed");
        page.shows(".reply", "one ", ScriptedModel.replyTo("Next"));
        eventually(() -> assertThat(first.abandoned()).isDone());
    }

    @Test
    void runThatARestartEndsIsShownAsFailed() {
        page.site.restartServerAndEngine();

        page.settled(1);
        page.shows(".reply, .ending code", "one ", "execution_lost");
    }

    @Test
    void serverThatContradictsItselfBreaksThePagesChecks() {
        page.driver.executeScript("""
                const honest = window.fetch;
                window.fetch = async (url, options) => {
                  const response = await honest(url, options);
                  const json = options.headers.Accept === "application/json";
                  return json ? new Response((await response.text()).replaceAll("one ", "1 "), response) : response;
                };""");
        first.release();
        second.release();
        page.mentions("#check-stored dd", "broken");
        page.shows(".reply", "1 two three");

        page.click("Replay from zero");

        page.mentions("#check-replay dd", "broken");
    }

    private void finishesOnce() {
        page.settled(1);
        page.shows(".reply, .turn-status", "one two three", "Completed");
        assertThat(model.calls()).hasSize(1);
    }
}
