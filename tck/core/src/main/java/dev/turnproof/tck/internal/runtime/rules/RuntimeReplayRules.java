package dev.turnproof.tck.internal.runtime.rules;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.api.run.Outcome.WAITING;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.internal.runtime.script.ScriptedModel.replyTo;
import static dev.turnproof.tck.runtime.TestTool.ASK_USER;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.run.Answer;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.conversation.DesignChoice;
import dev.turnproof.tck.internal.runtime.conversation.ShownTurn;
import dev.turnproof.tck.internal.runtime.probe.Chat;
import dev.turnproof.tck.internal.runtime.probe.RunningCall;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.Reply;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.runtime.Feature;
import org.junit.jupiter.api.Tag;

/** Events, however they are read, tell what the result and the record tell. Reading them causes nothing. */
public interface RuntimeReplayRules extends Contract {
    @Tag("replay")
    @Rule(
            id = "REPLAY-101",
            text =
                    "A turn's events show its text, its tool calls and its ending, just as the result and the record do.",
            cause = "events and records that are written separately, so that one misses what the other has",
            phase = Phase.RUNTIME)
    default void eventsShowWhatHappened(RuntimeProbe probe) {
        withOneTurn(probe);
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-102",
            text = "Reading after any event's cursor gives exactly the events that follow it.",
            cause = "a cursor that is compared as text or inclusively, or that forgets which turn it belongs to",
            phase = Phase.RUNTIME)
    default void everyCursorGivesTheRest(RuntimeProbe probe) {
        Chat chat = withOneTurn(probe).talk("next");
        chat.events().forEach(event -> chat.events(event.cursor()));
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-103",
            text =
                    "What a reader sees during a turn, followed by what it reads after its cursor later, is the whole replay.",
            cause = "events that are delivered before they are stored, or merged or renumbered afterwards",
            phase = Phase.RUNTIME)
    default void liveThenReplayIsTheWholeReplay(RuntimeProbe probe) {
        Hold hold = probe.require(Feature.EVENTS)
                .require(Capability.CONCURRENT)
                .script()
                .holdReply("slow");
        Chat chat = probe.newChat();
        RunningCall turn = chat.start("slow").reach(hold);
        String cursor = ShownTurn.cursorAfter(chat.events());
        hold.release();
        turn.end().is(COMPLETED);
        chat.events(cursor);
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-104",
            text = "Reading events calls no model, runs no tool and changes nothing.",
            cause = "replay goes through the code that executes a turn, or takes events off a queue",
            phase = Phase.RUNTIME)
    default void replayCausesNothing(RuntimeProbe probe) {
        withOneTurn(probe).look().look();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-105",
            text =
                    "A turn that waits has not ended in its events, and a cursor from the wait leads through to its end.",
            cause =
                    "the wait is written as an ending, or the events after the answer are filtered by the numbers of those before it",
            phase = Phase.RUNTIME)
    default void cursorLeadsAcrossAWait(RuntimeProbe probe) {
        probe.require(Feature.EVENTS, Feature.QUESTIONS)
                .model()
                .on("plan", reply().text("One thing. ").call(ASK_USER, "When?"));
        Chat chat = probe.newChat();
        chat.send("plan").is(WAITING);
        String cursor = ShownTurn.cursorAfter(chat.events());
        chat.answer(Answer.of("Friday")).is(COMPLETED);
        chat.events(cursor);
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-106",
            text = "A turn that fails or is cancelled has that ending in its events, so that a reader knows to stop.",
            cause = "only the success path writes a last event",
            phase = Phase.RUNTIME)
    default void everyEndingIsAnEvent(RuntimeProbe probe) {
        probe.require(Feature.EVENTS).model().on("cut", reply().text("Half").failForGood(ModelFailure.TRANSPORT));
        Chat chat = probe.newChat();
        chat.send("cut").isNoSuccess();
        if (probe.has(Feature.CANCEL) && probe.has(Capability.CONCURRENT)) {
            Hold hold = probe.script().holdReply("slow");
            RunningCall turn = chat.start("slow").reach(hold);
            chat.tryCancel();
            turn.allowCancel();
        }
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-107",
            text = "Reading after a cursor gives only the events of that session.",
            cause = "one event counter for all sessions, and a query by that number alone",
            phase = Phase.RUNTIME)
    default void cursorStaysInItsSession(RuntimeProbe probe) {
        Chat chat = probe.require(Feature.EVENTS).newChat().talk("a1");
        String cursor = ShownTurn.cursorAfter(chat.events());
        probe.newChat().talk("b1");
        chat.talk("a2");

        assertThat(ShownTurn.of(chat.events(cursor)).stream().map(ShownTurn::text))
                .as("the text after the cursor")
                .containsExactly(replyTo("a2"));
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-108",
            text = "Another instance gives the same events, under the same cursors.",
            cause = "events that are kept in the memory of the instance that ran the turn",
            phase = Phase.RUNTIME)
    default void everyInstanceReplaysTheSame(RuntimeProbe probe) {
        withOneTurn(probe.require(Capability.SHARED)).via(Via.SECOND).events();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-109",
            text = "The text that a failed turn's events show is also in its stored history.",
            cause = "partial text is streamed and logged, but saved only on the success path",
            level = Level.SHOULD,
            phase = Phase.RUNTIME)
    default void partialTextIsStoredToo(RuntimeProbe probe) {
        probe.require(Feature.EVENTS)
                .requireRead()
                .model()
                .on("cut", reply().text("Half").failForGood(ModelFailure.TRANSPORT));
        Chat chat = probe.newChat();
        chat.send("cut").isNoSuccess();
        if (ShownTurn.of(chat.events()).stream().noneMatch(view -> view.text().contains("Half"))) {
            throw Undecided.notApplicable("the events of a failed turn show none of its text");
        }
        if (!chat.history().contains("user: cut")) {
            throw Undecided.notApplicable("the runtime " + DesignChoice.ROLLS_BACK);
        }
        assertThat(chat.history()).as("the history").anyMatch(line -> line.startsWith("assistant: Half"));
    }

    private static Chat withOneTurn(RuntimeProbe probe) {
        Reply last = reply().text("It ", "rains.");
        if (probe.require(Feature.EVENTS).has(Feature.TOOLS)) {
            probe.model().on("weather", reply().text("Looking. ").call(LOOKUP, "rain"), last);
        } else {
            probe.model().on("weather", last);
        }
        Chat chat = probe.newChat();
        chat.send("weather").is(COMPLETED);
        return chat;
    }
}
