package dev.turnproof.tck.internal.runtime.rules;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.api.run.Outcome.WAITING;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.internal.runtime.script.ScriptedModel.replyTo;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static dev.turnproof.tck.runtime.TestTool.TRANSFER;

import dev.turnproof.api.run.Answer;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.probe.Chat;
import dev.turnproof.tck.internal.runtime.probe.RunningCall;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.probe.TurnReport;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.runtime.Feature;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** Commands that overlap or repeat lose nothing and do nothing twice. */
public interface RuntimeRevisionRules extends Contract {
    @Tag("revision")
    @Rule(
            id = "REV-101",
            text = "A turn that is sent while another runs is refused or waits, and the two never mix.",
            cause =
                    "nothing claims the session before a turn starts, so both turns read the same history and write over each other",
            phase = Phase.RUNTIME)
    default void overlappingTurnsDoNotMix(RuntimeProbe probe) {
        expectNoMixing(probe.require(Capability.CONCURRENT), Via.FIRST);
    }

    @Tag("revision")
    @Rule(
            id = "REV-102",
            text = "A turn that another instance is sent while one runs is refused or waits, and the two never mix.",
            cause = "a lock that lives in one process, or a session write without a revision check",
            phase = Phase.RUNTIME)
    default void overlappingTurnsOnTwoInstancesDoNotMix(RuntimeProbe probe) {
        expectNoMixing(probe.require(Capability.SHARED), Via.SECOND);
    }

    @Tag("revision")
    @Rule(
            id = "REV-103",
            text = "Two instances that take turns on a session each see what the other added.",
            cause = "a per-instance cache of the history that nothing invalidates",
            phase = Phase.RUNTIME)
    default void instancesSeeEachOthersTurns(RuntimeProbe probe) {
        Chat chat = probe.require(Capability.SHARED).newChat().talk("one");
        chat.via(Via.SECOND).talk("two");
        chat.talk("three");
    }

    @Tag("revision")
    @Rule(
            id = "REV-104",
            text =
                    "Of turns that are sent at the same instant, each one that succeeds is stored whole, and saw those before it.",
            cause = "the session is checked and claimed in two steps",
            phase = Phase.RACE)
    default void simultaneousTurnsLoseNothing(RuntimeProbe probe) {
        probe.require(Capability.CONCURRENT);
        var reports = new ArrayList<TurnReport>();
        for (int round = probe.effort().pick(2, 4, 40); round > 0; round--) {
            List<String> prompts = List.of("a" + round, "b" + round, "c" + round);
            reports.addAll(race(probe, probe.newChat(), prompts.size(), (racer, i) -> racer.send(prompts.get(i))));
        }
        expectASuccess(reports);
    }

    @Tag("revision")
    @Rule(
            id = "REV-105",
            text = "Of simultaneous approvals of one call, only one takes effect.",
            cause = "nothing claims the waiting turn before it is continued",
            phase = Phase.RACE)
    default void simultaneousApprovalsRunTheToolOnce(RuntimeProbe probe) {
        probe.require(Feature.APPROVALS).require(Capability.CONCURRENT);
        for (int round = probe.effort().pick(2, 3, 30); round > 0; round--) {
            String bill = "bill " + round;
            probe.model().on(bill, reply().call(TRANSFER, bill));
            Chat chat = probe.newChat();
            chat.send(bill).is(WAITING);

            race(probe, chat, 3, (racer, i) -> racer.answer(Answer.APPROVE));

            probe.expectToolRuns(bill, 1);
        }
    }

    @Tag("revision")
    @Rule(
            id = "REV-106",
            text = "A send that repeats a request id, at the same instant or later, is the same turn.",
            cause = "the request id is recorded only after the turn has started, or not at all",
            phase = Phase.RACE)
    default void repeatedRequestIsOneTurn(RuntimeProbe probe) {
        Chat chat = probe.require(Feature.REQUEST_IDS).newChat();
        String request = probe.newRequestId();
        race(probe, chat, probe.has(Capability.CONCURRENT) ? 3 : 1, (racer, i) -> racer.send("once", request));

        chat.send("once", request).says(replyTo("once"));

        probe.expectModelCalls("once", 1);
    }

    @Tag("revision")
    @Rule(
            id = "REV-107",
            text =
                    "A request id that comes again with another prompt does not run it, and the same prompt under a new id is a new turn.",
            cause = "requests are told apart by their id alone, or by their text alone",
            phase = Phase.RUNTIME)
    default void requestIsItsIdAndItsBody(RuntimeProbe probe) {
        Chat chat = probe.require(Feature.REQUEST_IDS).newChat();
        String request = probe.newRequestId();
        chat.send("yes", request).is(COMPLETED);
        chat.send("no", request);
        chat.send("yes", probe.newRequestId()).is(COMPLETED);
    }

    @Tag("revision")
    @Rule(
            id = "REV-108",
            text = "A session that is deleted during a turn stays deleted when the turn ends.",
            cause = "the turn saves with an upsert, or from its own earlier read",
            phase = Phase.RUNTIME)
    default void turnDoesNotUndoADelete(RuntimeProbe probe) {
        Hold hold =
                probe.require(Capability.CONCURRENT).requireDelete().script().holdReply("slow");
        Chat chat = probe.newChat().talk("secret");
        RunningCall turn = chat.start("slow").reach(hold);
        var delete = probe.timing().start(chat::tryDelete);
        probe.timing().allow(delete);
        hold.release();
        turn.end();
        probe.timing().await("delete", delete);
        chat.look().send("again");
    }

    /** The first turn is held between a call and its result if the runtime has tools, and otherwise in its reply. */
    private static void expectNoMixing(RuntimeProbe probe, Via via) {
        boolean tools = probe.has(Feature.TOOLS);
        Hold hold = tools ? probe.script().holdTool("rain") : probe.script().hold();
        probe.model()
                .on(
                        "first",
                        tools
                                ? reply().call(LOOKUP, "rain")
                                : reply().hold(hold).text(replyTo("first")));
        Chat chat = probe.newChat();
        Chat other = chat.via(via);
        RunningCall first = chat.start("first").reach(hold);

        RunningCall second = other.start("second").allow();
        hold.release();

        expectASuccess(List.of(first.end(), second.end()));
    }

    private static void expectASuccess(List<TurnReport> reports) {
        if (reports.stream().noneMatch(TurnReport::succeeded)) {
            throw new Violation("None of the turns succeeded.");
        }
    }

    private static List<TurnReport> race(
            RuntimeProbe probe, Chat chat, int racers, BiFunction<Chat, Integer, TurnReport> call) {
        List<Chat> instances = List.of(chat, chat.via(probe.otherInstance()));
        return probe.timing()
                .together(IntStream.range(0, racers)
                        .<Supplier<TurnReport>>mapToObj(i -> () -> call.apply(instances.get(i % 2), i))
                        .toList());
    }
}
