package dev.turnproof.tck.internal.runtime.engine;

import static dev.turnproof.api.run.Outcome.WAITING;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectOutcome;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectRefusal;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectSession;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.runtime.TestTool.TRANSFER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.ModelSettings;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.NewSession;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.model.Credential;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.engine.probe.EngineProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** Nothing that the engine offers crosses a scope. */
public interface EngineScopeRules extends Contract {
    @Tag("scope")
    @Rule(
            id = "SCOPE-201",
            text =
                    "Every operation answers for another scope's session exactly as for a missing one, and changes nothing.",
            cause = "one of the less used operations finds its session or run without the scope",
            phase = Phase.RUNTIME)
    default void everyOperationStaysInItsScope(EngineProbe probe) {
        probe.model().on("pay", reply().call(TRANSFER, "rent"));
        TurnResult waiting = expectOutcome(probe.turns().submit(probe.newSession(), "pay"), WAITING);
        RunRef run = waiting.run();
        String id = run.sessionId();
        ScopedEngine stranger = probe.stranger();

        Stream.<Runnable>of(
                        () -> stranger.sessions().require(id),
                        () -> stranger.sessions().rename(id, "taken"),
                        () -> stranger.sessions().pin(id, true),
                        () -> stranger.sessions().archive(id, true),
                        () -> stranger.sessions().updateSettings(id, new ModelSettings("other", null)),
                        () -> stranger.sessions().lease(id),
                        () -> stranger.sessions().clearLease(id, "anyone"),
                        () -> stranger.turns().submit(id, "hello"),
                        () -> stranger.turns().continueTurn(id),
                        () -> stranger.turns().await(run),
                        () -> stranger.runs().enqueue(Send.of(id, "hello")),
                        () -> stranger.runs().events(run, 0, 1),
                        () -> stranger.runs().subscribe(run, 0, events -> {}).close(),
                        () -> stranger.runs().answer(waiting.reply(Answer.APPROVE)),
                        () -> stranger.runs().cancel(run),
                        () -> stranger.artifacts().list(id),
                        () -> stranger.artifacts().read(id, probe.id("any")),
                        () -> stranger.sessions().reset(id),
                        () -> stranger.sessions().delete(id))
                .forEach(call -> expectRefusal("session_not_found", call));

        assertThat(stranger.sessions().list()).as("the stranger's list").isEmpty();
        expectSession(probe.sessions().require(id), waiting.session());
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-202",
            text = "Two scopes that use the same session id and request id have two sessions and two turns.",
            cause = "a cache or a key that is made from the session id alone",
            phase = Phase.RUNTIME)
    default void sameIdInTwoScopesIsTwoSessions(EngineProbe probe) {
        String id = probe.id("shared");
        List<ScopedEngine> scopes = List.of(probe.first(), probe.stranger());
        scopes.forEach(engine -> engine.sessions().create(NewSession.named("n").withId(id)));
        RunRef mine =
                probe.turns().submit(Send.of(id, "mine").withRequestId(id)).run();
        probe.stranger().turns().submit(Send.of(id, "theirs").withRequestId(id));

        Dialogue.expect(
                "the stranger's history",
                Dialogue.of(probe.stranger().sessions().require(id).history()),
                Dialogue.plain("theirs"));
        expectRefusal("run_not_found", () -> probe.stranger().runs().events(mine, 0, 1));
        probe.stranger().sessions().delete(id);
        Dialogue.expect(
                "the owner's history", Dialogue.of(probe.sessions().require(id).history()), Dialogue.plain("mine"));
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-203",
            text = "A note that the model keeps is there for the scope's other sessions, and for no other scope.",
            cause = "one memory folder for everybody",
            phase = Phase.RUNTIME)
    default void memoryIsPerScope(EngineProbe probe) {
        probe.useStateRoot();
        probe.model().on("save", reply().call("memory_save", "{\"name\":\"pin\",\"text\":\"4711\"}"));
        probe.model().on("recall", reply().call("memory_read", "{\"name\":\"pin\"}"));
        probe.newSession("save");

        assertThat(recall(probe.second())).as("what the owner recalls").containsExactly("4711");
        assertThat(recall(probe.stranger())).as("what the stranger recalls").doesNotContain("4711");
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-204",
            text = "Each turn calls the model with its own scope's credential, which is stored nowhere.",
            cause = "a credential that is resolved once and kept, or saved with the turn's settings",
            phase = Phase.RUNTIME)
    default void credentialIsPerScopeAndNotStored(EngineProbe probe) {
        probe.engines()
                .configure(engine -> engine.credentials((scope, model) ->
                        Optional.of(scope.equals(probe.scope()) ? "key-of-owner" : "key-of-stranger")));
        var written = new CopyOnWriteArrayList<Object>();
        probe.store().intercept((call, proceed) -> {
            written.addAll(call.isWrite() ? call.arguments() : List.of());
            return proceed.get();
        });

        probe.newSession("mine");
        probe.stranger().turns().submit(probe.stranger().sessions().create("n").id(), "theirs");

        assertThat(Stream.of("mine", "theirs")
                        .map(prompt -> Optional.ofNullable(
                                        probe.lastRequest(prompt).credential())
                                .map(Credential::secret)
                                .orElse("none")))
                .as("the credential of each turn")
                .containsExactly("key-of-owner", "key-of-stranger");
        assertThat(written.toString().contains("key-of-"))
                .withFailMessage("A credential was written to the store.")
                .isFalse();
    }

    private static List<String> recall(ScopedEngine engine) {
        return engine.turns().submit(engine.sessions().create("n").id(), "recall").toolResults().stream()
                .map(call -> String.valueOf(call.output()))
                .toList();
    }
}
