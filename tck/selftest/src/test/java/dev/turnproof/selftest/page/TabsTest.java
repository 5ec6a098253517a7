package dev.turnproof.selftest.page;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;

import dev.turnproof.engine.Engine;
import dev.turnproof.engine.Send;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The page is not the only one that uses a session. */
class TabsTest {
    /** As many as a browser opens connections to one server. */
    private static final int TABS = 6;

    @RegisterExtension
    final Page page = new Page();

    private final ScriptedModel model = new ScriptedModel();
    private final Hold hold = new Hold();

    @Test
    void promptForASessionThatIsBusyUnseenIsQueued() {
        model.on("Elsewhere", reply().text("one").hold(hold));
        page.open(Engine.builder(model), "Shared");
        page.goTo("Shared");
        page.shows("#pin", "Pin");
        page.site.engine().runs().send(new Send("Shared", "Elsewhere", null));

        page.send("Here");

        page.shows(".queued .prompt", "Here");
        page.shows("#notice", "");
        hold.release();
        page.shows(".turn-status", "Completed", "Completed");
    }

    @Test
    void sessionDeletedInAnotherTabIsShownAsGoneAndTheDraftStartsANewOne() {
        page.open(Engine.builder(model), "Shared");
        page.goTo("Shared");
        page.send("Hello");
        page.settled(1);
        page.find("#prompt").sendKeys("Unsent");
        String first = page.driver.getWindowHandle();

        page.openTab("Shared");
        page.click("Delete");
        page.find("#confirm-delete").click();
        page.shows("#session-name", "New session");
        page.driver.switchTo().window(first);

        page.shows("#session-name", "Session not found");
        page.mentions("#gone", "has been deleted");
        page.shows(".turn, #delete, #session-list a, #notice:not(:empty)");
        page.send("");
        page.shows("#session-list span, .prompt", "Unsent", "Unsent");
    }

    @Test
    void sixTabsOnOpenTurnsStallNothingAndEachSeesTheEnd() {
        model.on("Count", reply().text("one ").hold(hold).text("two"));
        page.open(Engine.builder(model), "Shared");
        page.goTo("Shared");
        page.send("Count");
        page.shows("#link", "Live");
        String first = page.driver.getWindowHandle();
        for (int tab = 1; tab < TABS; tab++) {
            page.openTab("Shared");
            page.shows("#link", "Live");
        }

        page.send("Next");

        page.shows(".queued .prompt", "Next");
        page.driver.switchTo().window(first);
        hold.release();
        page.settled(2);
        page.shows(".reply", "one two", ScriptedModel.replyTo("Next"));
    }

    @Test
    void tabThatGaveUpItsStreamFollowsTheTurnByPolling() {
        var end = new Hold();
        model.on("Count", reply().text("one ").hold(hold).text("two").hold(end));
        page.open(Engine.builder(model));
        page.send("Count");
        page.shows("#link", "Live");

        page.driver.executeScript("new BroadcastChannel('turnproof').postMessage('streaming')");
        page.shows("#link", "Polling");
        hold.release();

        page.shows(".reply", "one two");
        page.shows(".offline, .note");
        page.find("#prompt").click();
        page.shows("#link", "Live");
        end.release();
        page.settled(1);
    }
}
