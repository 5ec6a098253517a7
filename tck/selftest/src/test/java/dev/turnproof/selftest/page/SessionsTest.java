package dev.turnproof.selftest.page;

import static dev.turnproof.selftest.page.Page.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.engine.Engine;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** Keeping many sessions, and long ones, in order. */
class SessionsTest {
    @RegisterExtension
    final Page page = new Page();

    @Test
    void sessionIsRenamedPinnedArchivedAndFoundAgain() {
        page.open(Engine.builder(new ScriptedModel()), "Old", "Other");
        page.goTo("Old");

        page.click("Rename");
        page.press("Trip", Keys.ENTER);
        page.shows("#session-name", "Trip");
        page.click("Pin");
        page.shows("#session-list .pinned span", "Trip");
        page.mentions("#session-list .pinned", "Pinned");
        page.click("Archive");
        page.shows("#session-list span, #archived", "Other", "Archived");

        page.goTo("Other");
        page.click("Show archived");
        page.goTo("Trip");
        page.click("Unarchive");
        page.shows("#session-list span");
        page.click("Unpin");
        page.shows("#pin", "Pin");
        page.click("Show current");
        eventually(() -> assertThat(page.texts("#session-list span")).containsExactlyInAnyOrder("Trip", "Other"));
        page.shows(".pinned");
    }

    @Test
    void lastShowMoreHandsTheFocusToWhatItShowed() {
        page.open(
                Engine.builder(new ScriptedModel()),
                IntStream.rangeClosed(1, 52).mapToObj(number -> "S" + number).toArray(String[]::new));

        page.click("Show more");

        page.shows("#more");
        assertThat(page.texts("#session-list li:nth-child(51) a:focus")).hasSize(1);
    }

    @Test
    void longSessionIsReadFromItsEndAndShowsOlderLogsOnRequest() {
        page.openDemo();
        String id = page.site.engine().sessions().create("Long").id();
        for (int turn = 1; turn <= 32; turn++) {
            page.site.engine().turns().submit(id, turn == 1 ? "Search the handbook" : "Hello " + turn);
        }
        page.visit("/#session=" + id);
        page.settled(10);
        page.shows(".turn:first-child .prompt", "Hello 3");

        page.click("Show earlier turns (2)");

        page.mentions(".turn:first-child .reply", "Roll back first");
        page.shows(".tool, #earlier");
        assertThat(page.texts("#thread:focus")).hasSize(1);
        page.find(".show-log").click();
        page.settled(11);
        page.shows(".tool-name", "search_handbook");
        page.send("Hello 33");
        page.settled(12);
        assertThat(page.texts(".prompt")).hasSize(33);
    }
}
