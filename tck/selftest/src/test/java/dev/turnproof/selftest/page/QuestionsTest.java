package dev.turnproof.selftest.page;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** Where typing goes while a turn waits for the user. */
class QuestionsTest {
    @RegisterExtension
    final Page page = new Page();

    @Test
    void typingGoesToTheQuestionWhichTakesNoBlankAnswer() {
        page.openDemo();
        page.send("Plan a trip");
        page.shows(".interaction input:focus", "");

        page.press("  ", Keys.ENTER);
        page.shows(".interaction input:invalid:focus", "");
        page.press("Lisbon", Keys.ENTER);

        page.settled(1);
        page.shows(".answered q", "  Lisbon");
    }

    @Test
    void mainBoxAnswersAQuestionOnceOrQueuesIfToldTo() {
        page.openDemo();
        page.send("Plan a trip");
        page.shows("#send", "Answer");
        page.find("#prompt").sendKeys("Hello");
        page.click("Queue");
        page.shows(".queued .prompt", "Hello");
        page.site.relay.loseAnswers();

        page.send("Lisbon");
        page.mentions("#notice", "The answer was not confirmed.");
        page.site.relay.mend();
        page.settled(2);
        page.send("");

        page.boxHolds("");
        page.shows(".answered q", "Lisbon");
        assertThat(page.texts(".prompt")).containsExactly("Plan a trip", "Hello");
    }

    @Test
    void promptBegunBeforeAQuestionStaysAPrompt() {
        page.openDemo();
        page.find("#prompt").sendKeys("Hello");
        page.click("Plan a trip");
        page.shows(".asked", "Where would you like to go?");

        page.send("");

        page.shows(".queued .prompt", "Hello");
        page.shows(".answered");
    }

    @Test
    void typingAtAnApprovalGoesToTheBoxAndADenialIsAnEnd() {
        page.openDemo();
        page.send("Email the team");
        page.mentions("fieldset:focus", "Approval needed");

        page.press("Later");

        page.boxHolds("Later");
        page.click("Deny");
        page.settled(1);
        page.shows(".answered", "You denied");
    }
}
