package dev.turnproof.tck.internal.runtime.engine;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectFailure;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectOutcome;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectRefusal;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.engine.probe.EngineProbe;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;

/** Compaction shortens what the model sees, and nothing else. */
public interface EngineCompactionRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-220",
            text =
                    "Compaction replaces old history with a summary and an archive that can be read back, and leaves a person's messages whole.",
            cause = "history is cut without an archive, or the same cut is applied to the messages",
            phase = Phase.RUNTIME)
    default void compactionArchivesOldHistory(EngineProbe probe) {
        Conversation before = probe.sessions().require(probe.newFullSession());
        var seen = new CopyOnWriteArrayList<String>();

        Conversation after = probe.turns()
                .submit(Send.of(before.id(), "next"), Host.NONE.onCompaction(event -> seen.add(event.type())))
                .session();

        assertThat(seen).as("what the host was told").containsExactly("compaction.started", "compaction.completed");
        assertThat(probe.lastRequest("next").messages().toString())
                .as("the request")
                .contains(ScriptedModel.SUMMARY);
        assertThat(after.archives()).as("the archives").hasSize(1);
        List<Message> archived = probe.second()
                .artifacts()
                .readArchive(before.id(), after.archives().get(0).id())
                .orElse(List.of());
        Dialogue.expect(
                "the archive with the history after it",
                Dialogue.join(Dialogue.of(archived), Dialogue.of(after.history())),
                Dialogue.join(Dialogue.of(before.history()), Dialogue.plain("next")));
        assertThat(after.messages())
                .as("the messages")
                .hasSize(before.messages().size() + 2);
        assertThat(after.contextTokens())
                .as("the estimate of the history's size")
                .isLessThan(before.contextTokens());
    }

    @Tag("history")
    @Rule(
            id = "HIST-221",
            text = "A compaction that fails, in its summary or in storing its archive, leaves history untouched.",
            cause = "history is cleared first and its replacement written afterwards",
            phase = Phase.RUNTIME)
    default void failedCompactionChangesNothing(EngineProbe probe) {
        String id = probe.newFullSession();
        List<String> before = Dialogue.of(probe.sessions().require(id).history());
        probe.model().onSummary(reply().fail(ModelFailure.TRANSPORT));
        probe.turns().submit(id, "one");
        probe.model().onSummary(reply().text(ScriptedModel.SUMMARY));
        probe.store().fail(call -> call.name().equals("artifacts.put"), new RejectedException("refused by the kit"));
        probe.turns().submit(id, "two");

        Conversation after = probe.second().sessions().require(id);
        Dialogue.expect(
                "the history", Dialogue.of(after.history()), Dialogue.join(before, Dialogue.plain("one", "two")));
        assertThat(after.archives()).as("the archives").isEmpty();
    }

    @Tag("history")
    @Rule(
            id = "HIST-222",
            text = "When the provider says that history is too long, the turn compacts once and tries again.",
            cause = "the error is passed on at once, or retried without end",
            phase = Phase.RUNTIME)
    default void overflowCompactsOnce(EngineProbe probe) {
        var tooLong = reply().fail(ModelFailure.CONTEXT_WINDOW);
        probe.model().on("fits", tooLong.thenOnRetry(reply().text("Now it does.")));
        probe.model().on("never fits", tooLong);
        String id = probe.newSession("one");

        expectOutcome(probe.turns().submit(id, "fits"), COMPLETED);
        expectFailure(probe.turns().submit(id, "never fits"), FailureCode.CONTEXT_WINDOW);

        probe.script().expectModelCalls("never fits", 2);
    }

    @Tag("history")
    @Rule(
            id = "HIST-223",
            text =
                    "A reset forgets everything that the model or a person saw, the summary included, and keeps the name.",
            cause = "reset empties the lists and leaves the compaction state or the last prompt",
            phase = Phase.RUNTIME)
    default void resetForgetsTheSummary(EngineProbe probe) {
        String id = probe.newFullSession();
        assertThat(probe.turns().submit(id, "compacts").session().archives())
                .as("the archives before the reset")
                .isNotEmpty();
        probe.sessions().rename(id, "named");

        probe.sessions().reset(id);

        Conversation after = probe.second().sessions().require(id);
        assertThat(List.of(after.history(), after.messages(), after.turns(), after.archives()))
                .as("history, messages, turns and archives")
                .allMatch(List::isEmpty);
        assertThat(after.name()).as("the name").isEqualTo("named");
        expectRefusal("nothing_to_continue", () -> probe.turns().continueTurn(id));
        probe.turns().submit(id, "fresh");
        assertThat(probe.lastRequest("fresh").messages()).as("the next request").containsExactly(Message.user("fresh"));
    }

    @Tag("revision")
    @Rule(
            id = "REV-210",
            text =
                    "A prompt that is queued during a compaction survives it, and a session that is reset during one stays empty.",
            cause = "compaction writes back a copy of the session from before its slow model call",
            phase = Phase.RUNTIME)
    default void compactionLosesNoConcurrentChange(EngineProbe probe) {
        String queuedOn = probe.newFullSession();
        Hold first = holdSummary(probe);
        RunRef compacting = probe.startUntil(queuedOn, "compacts", first);
        RunRef queued = probe.second().runs().enqueue(Send.of(queuedOn, "queued"));
        first.release();
        probe.turns().await(compacting);
        assertThat(Dialogue.of(probe.turns().await(queued).session().history()))
                .as("the history")
                .containsSequence(Dialogue.plain("queued"));

        String reset = probe.newFullSession();
        Hold second = holdSummary(probe);
        probe.startUntil(reset, "compacts", second);
        probe.second().sessions().reset(reset);
        second.release();
        probe.engines().close();

        Conversation after = probe.sessions().require(reset);
        assertThat(List.of(after.history(), after.archives()))
                .as("history and archives after the reset")
                .allMatch(List::isEmpty);
    }

    private static Hold holdSummary(EngineProbe probe) {
        Hold hold = probe.script().hold();
        probe.model().onSummary(reply().holdDespiteCancel(hold).text(ScriptedModel.SUMMARY));
        return hold;
    }
}
