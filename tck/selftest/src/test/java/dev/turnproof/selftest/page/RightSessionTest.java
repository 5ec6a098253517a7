package dev.turnproof.selftest.page;

import static dev.turnproof.selftest.page.Page.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.engine.Engine;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** What was begun in one session never reaches another, and runs once, wherever the user goes meanwhile. */
class RightSessionTest {
    @RegisterExtension
    final Page page = new Page();

    private final ScriptedModel model = new ScriptedModel();

    @BeforeEach
    void openTwoSessions() {
        page.open(Engine.builder(model), "KEEP", "TRASH");
        page.goTo("KEEP");
        page.goTo("TRASH");
    }

    @Test
    void deleteReachesOnlyTheSessionThatItNames() {
        page.click("Delete");
        page.shows("dialog h2", "Delete TRASH?");
        page.driver.navigate().back();
        page.shows("#session-name", "KEEP");
        page.shows("dialog");

        page.goTo("TRASH");
        page.holdRequests("DELETE");
        page.click("Delete");
        page.find("#confirm-delete").click();
        page.goTo("KEEP");
        page.releaseRequests();

        page.shows("#session-list span", "KEEP");
        page.shows("#session-name", "KEEP");
        assertThat(page.site.engine().sessions().list())
                .extracting(CatalogEntry::id)
                .containsExactly("KEEP");
    }

    @Test
    void draftStaysWithItsSession() {
        page.find("#prompt").sendKeys("For the trash");
        page.goTo("KEEP");
        page.boxHolds("");
        page.holdRequests("POST");
        page.send("For");
        page.goTo("TRASH");
        page.releaseRequests();
        eventually(() -> assertThat(model.calls("For")).hasSize(1));
        page.shows("#session-list span", "KEEP", "TRASH");
        page.boxHolds("For the trash");

        page.driver.navigate().refresh();

        page.boxHolds("For the trash");
        page.goTo("KEEP");
        page.shows(".prompt", "For");
        page.boxHolds("");
    }

    @Test
    void unconfirmedPromptRunsOnceAfterAVisitAReloadAndARefusal() {
        page.site.relay.loseAnswers();
        page.send("Pay");
        page.mentions("#notice", "The prompt was not confirmed.");
        eventually(() -> assertThat(model.calls("Pay")).hasSize(1));
        page.site.relay.mend();
        page.goTo("KEEP");
        page.goTo("TRASH");
        page.driver.navigate().refresh();
        page.settled(1);
        page.driver.executeScript("window.fetch = async () => new Response('{}', { status: 401 })");
        page.send("");
        page.mentions("#refused", "did not accept");
        page.driver.navigate().refresh();
        page.signIn();
        page.goTo("TRASH");
        page.settled(1);
        page.boxHolds("Pay");

        page.send("");

        page.mentions("#notice", "it was not run again");
        page.boxHolds("");
        assertThat(model.calls("Pay")).hasSize(1);

        page.send("Pay");
        page.settled(2);
    }

    @Test
    void firstPromptThatFailsBehindTheUsersBackCanBeFoundAndSent() {
        page.goTo("New session");
        page.holdRequests("POST");
        page.send("Hello");
        page.goTo("New session");
        page.boxHolds("");
        page.site.relay.cut();
        page.releaseRequests();
        page.mentions("#notice", "In “Hello”: The prompt was not confirmed.");
        page.site.relay.mend();

        page.goTo("Hello");
        page.find("#prompt").sendKeys(Keys.ENTER);

        page.settled(1);
        page.shows("#session-list li:first-child span", "Hello");
        assertThat(page.site.engine().sessions().list()).hasSize(3);
    }
}
