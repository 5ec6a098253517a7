package dev.turnproof.selftest.page;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.engine.Engine;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The user can always see what is going on, and is never left without a place. */
class FeedbackTest {
    private static final String OVERFLOWING = """
            return [...document.querySelectorAll('html, #top, #top *, #thread, #composer, .pane-head, #sessions, #log')]
                .filter(e => e.checkVisibility() && e.scrollWidth > e.clientWidth + 1).map(e => e.id || e.tagName)""";

    @RegisterExtension
    final Page page = new Page();

    @Test
    void slowSendIsSaidAndHoldsUpNoOtherSession() {
        page.openDemo();
        page.holdRequests("POST");
        page.send("First");
        page.shows("#send", "Sending…");

        page.send("Second");
        page.mentions("#notice", "Still waiting for the server");
        page.goTo("New session");
        page.send("Other");
        page.releaseRequests();

        page.settled(1);
        page.goTo("First");
        page.shows(".prompt", "First");
        page.boxHolds("Second");
    }

    @Test
    void focusGoesToTheBoxWhenStopGoesAway() {
        var model = new ScriptedModel();
        var hold = new Hold();
        model.on("Count", reply().text("one").hold(hold));
        page.open(Engine.builder(model));
        page.send("Count");
        page.shows(".reply", "one");
        page.driver.executeScript("document.getElementById('stop').focus()");

        hold.release();

        page.shows("#stop");
        page.shows("#prompt:focus", "");
    }

    @Test
    void phoneShowsOnePaneAtATimeWithItsFailuresAndNoOverflow() {
        page.resize(320, 568);
        page.openDemo();
        page.send("Search " + "x".repeat(80));
        page.shows(".turn-status", "Completed");
        page.send("Plan a trip");
        page.shows("#send", "Answer");
        page.shows("#log, #sessions");
        fits();
        page.click("Sessions");
        fits();
        page.click("Log");
        page.mentions("#log", "run.interrupted");
        page.shows("#chat");
        page.site.relay.cut();

        page.click("Replay from zero");

        page.mentions("#notice", "The replay failed.");
        fits();
    }

    private void fits() {
        assertThat(page.driver.executeScript(OVERFLOWING)).hasToString("[]");
    }
}
