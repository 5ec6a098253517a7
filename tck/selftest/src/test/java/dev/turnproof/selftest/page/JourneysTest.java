package dev.turnproof.selftest.page;

import static dev.turnproof.selftest.page.Page.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.engine.demo.Demo;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** What a visitor does with the scripted demo. */
class JourneysTest {
    @RegisterExtension
    final Page page = new Page();

    @Test
    void toolCallShowsItsResultReportsAndFile(@TempDir Path downloads) {
        page.openDemo();
        page.shows("#model", "Scripted model");
        page.shows(".chip", Demo.PROMPTS.toArray(String[]::new));
        page.driver.executeCdpCommand(
                "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", downloads.toString()));

        page.click("Search the handbook");

        page.settled(1);
        page.shows(".tool .tool-name, .tool .badge", "search_handbook", "Done");
        page.mentions(".sources", "On-call handbook");
        page.shows(".callout strong", "Red flag", "Knowledge gap");
        page.click("Download findings.txt");
        eventually(() -> assertThat(downloads.resolve("findings.txt")).content().startsWith("Roll back first"));
    }

    @Test
    void approvalWorksByKeyboardAndIsAnnounced() {
        page.openDemo();
        page.press(Keys.TAB, Keys.ENTER, "Email the team", Keys.ENTER);
        page.mentions("fieldset:focus", "Approval needed");
        page.mentions("#announcer", "Waiting for you");

        page.press(Keys.TAB, Keys.ENTER);

        page.settled(1);
        page.shows(".tool .badge, .turn-status", "Done", "Completed");
        page.mentions("#announcer", "Pretended to send");
        page.shows("#prompt:focus", "");
        assertThat(page.texts(".run")).hasSize(2).last().asString().contains("1run.resumed");
    }

    @Test
    void turnThatOutrunsThePageIsAnnouncedAllTheSame() {
        page.openDemo();
        page.driver.executeScript("window.requestAnimationFrame = (draw) => setTimeout(draw, 500)");

        page.send("Search the handbook");
        page.mentions("#announcer", "Roll back first");
        page.send("Email the team");

        page.mentions("fieldset:focus", "Approval needed");
        page.mentions("#announcer", "Waiting for you");
    }

    @Test
    void questionSurvivesAReloadAndARestart() {
        page.openDemo();
        page.send("Plan a trip");
        page.shows(".interaction button", "The coast", "The mountains", "Answer");
        page.site.restartServerAndEngine();
        page.driver.navigate().refresh();

        eventually(() -> page.find(".interaction input").sendKeys("The lakes", Keys.ENTER));

        page.settled(1);
        page.mentions(".reply", "I will plan for this: The lakes");
        page.shows(".interaction");
    }

    @Test
    void nothingButSuccessLooksLikeSuccess() {
        page.openDemo();
        page.click("Email the team");
        page.click("Deny");
        page.settled(1);
        page.click("Fail halfway");
        page.settled(2);
        page.click("Hit the token limit");
        page.settled(3);

        page.shows(".turn-status", "Denied", "Failed", "Incomplete");
        page.shows(".ending code", "approval_denied", "transport", "token_limit");
        page.mentions(".reply", "This reply starts well");
    }

    @Test
    void sessionsAreListedReopenedAndDeleted() {
        page.openDemo();
        page.send("First");
        page.settled(1);
        page.click("New session");
        page.shows(".turn");
        page.send("Second");
        page.shows("#session-list span", "Second", "First");

        page.click("First");
        page.shows(".prompt", "First");
        page.click("Delete");
        page.find("#confirm-delete").click();

        page.shows("#session-list span", "Second");
        assertThat(page.site.engine().sessions().list()).hasSize(1);
        page.driver.navigate().back();
        page.shows("#session-name", "Session not found");
    }

    @Test
    void wrongTokenIsSaidAndARightOneLeavesTheAddress() {
        page.openDemo();
        assertThat(page.driver.getCurrentUrl()).doesNotContain(Site.TOKEN);

        page.visit("/#token=wrong");
        page.mentions("#refused", "did not accept that token. If it was restarted, it has printed a new link");
        page.shows("#chat");

        page.press(Site.TOKEN, Keys.ENTER);
        page.shows("#session-name", "New session");
    }
}
