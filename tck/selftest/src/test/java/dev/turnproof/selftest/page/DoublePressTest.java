package dev.turnproof.selftest.page;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;

import dev.turnproof.engine.Engine;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Point;

/** The second half of a double click comes when the first has had its effect, which is the worst moment. */
class DoublePressTest {
    @RegisterExtension
    final Page page = new Page();

    @Test
    void cancelledPromptLeavesTheQueueAtOnce() {
        var model = new ScriptedModel();
        model.on("First", reply().text("one").hold(new Hold()));
        page.open(Engine.builder(model));
        page.send("First");
        page.shows(".reply", "one");
        page.send("Next");
        page.shows(".queued .prompt", "Next");
        page.send("Last");
        page.shows(".queued .prompt", "Next", "Last");

        page.clickAt(page.placeOf("Cancel"), 1);
        page.shows(".queued .prompt", "Last");
        page.clickAt(page.placeOf("Cancel"), 2);
        page.click("Stop");

        page.mentions(".reply", ScriptedModel.replyTo("Last"));
    }

    @Test
    void stopSparesTheQueuedPrompt() {
        var model = new ScriptedModel();
        var hold = new Hold();
        model.on("First", reply().text("one").hold(new Hold()));
        model.on("Next", reply().text("two").hold(hold));
        page.open(Engine.builder(model));
        page.send("First");
        page.shows(".reply", "one");
        page.send("Next");
        page.shows(".queued .prompt", "Next");
        Point stop = page.placeOf("Stop");

        page.clickAt(stop, 1);
        page.shows(".reply", "one", "two");
        page.clickAt(page.placeOf("Stop"), 2);
        page.send("Last");
        page.shows(".queued .prompt", "Last");
        hold.release();

        page.shows(".turn-status", "Stopped", "Completed", "Completed");
    }

    @Test
    void suggestionIsSentOnceByADoubleClickOrAHeldKey() {
        page.openDemo();
        Point suggestion = page.placeOf("Fail halfway");
        page.clickAt(suggestion, 1);
        page.settled(1);
        page.shows(".chip[aria-disabled]");

        page.clickAt(suggestion, 2);
        page.shows(".chip:focus", "Fail halfway");
        page.driver.executeCdpCommand(
                "Input.dispatchKeyEvent", Map.of("type", "keyDown", "key", "Enter", "text", "\r", "autoRepeat", true));
        page.send("Last");

        page.shows(".prompt", "Fail halfway", "Last");
    }

    @Test
    void suggestionIsSentOnceByTwoQuickTaps() {
        page.openDemo();
        // However slow this machine is, the half second after the first tap does not end.
        page.driver.executeScript("window.setTimeout = () => 0");
        page.clickAt(page.placeOf("Fail halfway"), 1);
        page.settled(1);

        page.find(".chip:focus").click();
        page.send("Last");

        page.shows(".prompt", "Fail halfway", "Last");
    }
}
