package dev.turnproof.tck.internal.runtime.rules;

import static dev.turnproof.api.run.Outcome.CANCELLED;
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
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.conversation.ShownTurn;
import dev.turnproof.tck.internal.runtime.probe.Chat;
import dev.turnproof.tck.internal.runtime.probe.RunningCall;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.Reply;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.Feature;
import java.util.ArrayList;
import java.util.List;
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
        Chat chat = withOneTurn(probe);

        boolean tools = probe.has(Feature.TOOLS);
        assertThat(ShownTurn.of(chat.events()))
                .as("the turns that the events show")
                .singleElement()
                .satisfies(view -> {
                    assertThat(view.text()).as("the text").isEqualTo(tools ? "Looking. It rains." : "It rains.");
                    assertThat(view.tools()).as("the tool calls").isEqualTo(tools ? List.of("lookup") : List.of());
                });
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-102",
            text = "Reading after any event's cursor gives exactly the events that follow it.",
            cause = "a cursor that is compared as text or inclusively, or that forgets which turn it belongs to",
            phase = Phase.RUNTIME)
    default void everyCursorGivesTheRest(RuntimeProbe probe) {
        Chat chat = withOneTurn(probe).talk("next");
        List<Activity> all = chat.events();

        for (int seen = 1; seen <= all.size(); seen++) {
            ShownTurn.expectSame(
                    "the list of later events", chat.events(all.get(seen - 1).cursor()), all.subList(seen, all.size()));
        }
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
        var followed = new ArrayList<>(chat.events());
        assertThat(followed)
                .as("the events of a turn that is still running")
                .noneMatch(event -> event.kind() == Activity.Kind.ENDED);

        hold.release();
        turn.end().is(COMPLETED);
        followed.addAll(chat.events(ShownTurn.cursorAfter(followed)));

        ShownTurn.expectSame("the list that the reader followed", followed, chat.events());
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-104",
            text = "Reading events calls no model, runs no tool and changes nothing.",
            cause = "replay goes through the code that executes a turn, or takes events off a queue",
            phase = Phase.RUNTIME)
    default void replayCausesNothing(RuntimeProbe probe) {
        Chat chat = withOneTurn(probe);
        int calls = probe.model().calls("weather").size();
        List<String> history = chat.history();

        List<Activity> first = chat.events();
        ShownTurn.expectSame("the second replay", chat.events(), first);

        probe.expectModelCalls("weather", calls);
        probe.expectToolRuns("rain", probe.has(Feature.TOOLS) ? 1 : 0);
        chat.expectHistory(history);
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
        var followed = new ArrayList<>(chat.events());
        assertThat(followed.stream().map(Activity::kind))
                .as("the events of a waiting turn")
                .contains(Activity.Kind.WAITING)
                .doesNotContain(Activity.Kind.ENDED);

        chat.answer(Answer.of("Friday")).is(COMPLETED);
        followed.addAll(chat.events(ShownTurn.cursorAfter(followed)));

        ShownTurn.expectSame("the list that the reader followed", followed, chat.events());
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-106",
            text = "A turn that fails or is cancelled has that ending in its events, so that a reader knows to stop.",
            cause = "only the success path writes a last event",
            phase = Phase.RUNTIME)
    default void everyEndingIsAnEvent(RuntimeProbe probe) {
        probe.require(Feature.EVENTS).model().on("cut", reply().text("Half").fail(ModelFailure.TRANSPORT));
        Chat chat = probe.newChat();
        var endings =
                new ArrayList<>(List.of(chat.send("cut").isNoSuccess().outcome().toString()));
        if (probe.has(Feature.CANCEL) && probe.has(Feature.QUESTIONS)) {
            probe.model().on("plan", reply().call(ASK_USER, "When?"));
            chat.send("plan").is(WAITING);
            chat.cancel();
            endings.add(CANCELLED.toString());
        }

        Dialogue.expect("the list of endings in the events", ShownTurn.endings(chat.events()), endings);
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
        Chat chat = withOneTurn(probe.require(Capability.SHARED));

        ShownTurn.expectSame(
                "the other instance's list of events", chat.via(Via.SECOND).events(), chat.events());
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-109",
            text = "The text that a failed turn's events show is also in its stored history.",
            cause = "partial text is streamed and logged, but saved only on the success path",
            level = Level.SHOULD,
            phase = Phase.RUNTIME)
    default void partialTextIsStoredToo(RuntimeProbe probe) {
        probe.require(Feature.EVENTS).model().on("cut", reply().text("Half").fail(ModelFailure.TRANSPORT));
        Chat chat = probe.newChat();
        chat.send("cut").isNoSuccess();

        if (ShownTurn.of(chat.events()).stream().anyMatch(view -> view.text().contains("Half"))) {
            assertThat(chat.history()).as("the history").anyMatch(line -> line.startsWith("assistant: Half"));
        }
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
