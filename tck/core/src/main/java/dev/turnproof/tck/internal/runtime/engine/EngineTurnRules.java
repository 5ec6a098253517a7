package dev.turnproof.tck.internal.runtime.engine;

import static dev.turnproof.api.run.Outcome.FAILED;
import static dev.turnproof.api.run.Outcome.WAITING;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectOutcome;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectRefusal;
import static dev.turnproof.tck.internal.runtime.engine.probe.TurnResults.expectSession;
import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static dev.turnproof.tck.internal.runtime.script.ScriptedModel.replyTo;
import static dev.turnproof.tck.runtime.TestTool.ASK_USER;
import static dev.turnproof.tck.runtime.TestTool.LOOKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.ChatMessage;
import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.ModelSettings;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.run.ToolUse;
import dev.turnproof.engine.NewSession;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.tool.Extension;
import dev.turnproof.engine.tool.Tool;
import dev.turnproof.engine.tool.TurnContext;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.engine.probe.EngineProbe;
import dev.turnproof.tck.internal.runtime.script.ScriptedTools;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** What goes into a turn, and what it leaves in the session. */
public interface EngineTurnRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-210",
            text =
                    "A turn leaves the model's history, a person's messages and a turn record, and its result has its tool results.",
            cause = "one list serves as all three views, or the result is built apart from the record",
            phase = Phase.RUNTIME)
    default void turnFillsThreeViews(EngineProbe probe) {
        probe.model().on("look", reply().call(LOOKUP, "rain"));
        String id = probe.newSession();

        TurnResult result = probe.turns().submit(id, "look");

        Conversation stored = probe.second().sessions().require(id);
        Dialogue.expect("the history", Dialogue.of(stored.history()), Dialogue.withTool("look", LOOKUP, "rain"));
        Dialogue.expect(
                "the list of messages",
                stored.messages().stream().map(ChatMessage::text).toList(),
                List.of("look", replyTo("look")));
        assertThat(stored.turns()).as("the turn records").containsExactly(result.turn());
        assertThat(result.summary()).as("the summary").isEqualTo(replyTo("look"));
        assertThat(result.toolResults().stream().map(ToolUse::output))
                .as("the tool results")
                .containsExactly(ScriptedTools.resultOf("rain"));
        expectSession(result.session(), stored);
    }

    @Tag("history")
    @Rule(
            id = "HIST-211",
            text =
                    "A provider's opaque data and malformed arguments go back to the model as they came, and that data is in no event.",
            cause = "messages are rebuilt from their known fields, or the private part of an event is shown",
            phase = Phase.RUNTIME)
    default void providerDataComesBackExactly(EngineProbe probe) {
        JsonObject opaque = JsonObject.EMPTY.with("signature", "c2lnbmVk");
        var call = new ToolCall("call_7", "lookup", "{ \"query\" : 1.50, ");
        probe.model().on("look", reply().call(call).metadata(opaque));
        String id = probe.newSession();
        RunRef run = probe.turns().submit(id, "look").run();

        probe.second().turns().submit(id, "next");

        assertThat(probe.lastRequest("next").messages())
                .as("the next request")
                .contains(Message.assistant("", List.of(call)).withMetadata(opaque));
        assertThat(probe.events(run).toString()).as("the events").doesNotContain("c2lnbmVk");
    }

    @Tag("history")
    @Rule(
            id = "HIST-212",
            text =
                    "Continue submits its prompt or, with none, the last accepted one, and on an empty session it is refused.",
            cause = "the last prompt is not saved when it is accepted, or a prompt is made up",
            phase = Phase.RUNTIME)
    default void continueReusesTheLastPrompt(EngineProbe probe) {
        probe.model().on("verify", reply().fail(ModelFailure.TRANSPORT).thenOnRetry(reply().text("Verified.")));
        String id = probe.newSession();
        expectRefusal("nothing_to_continue", () -> probe.turns().continueTurn(id));
        probe.turns().submit(id, "one");
        expectOutcome(probe.turns().continueTurn(id, "verify", Host.NONE), FAILED);

        TurnResult again = probe.second().turns().continueTurn(id);

        Dialogue.expect(
                "the history",
                Dialogue.of(again.session().history()),
                Dialogue.join(Dialogue.plain("one"), List.of("user: verify", "user: verify", "assistant: Verified.")));
    }

    @Tag("history")
    @Rule(
            id = "HIST-213",
            text =
                    "A turn uses its session's model and reasoning effort, and the engine's defaults where the session names none.",
            cause = "settings that are not stored, or defaults that win over them",
            phase = Phase.RUNTIME)
    default void sessionSettingsBeatTheDefaults(EngineProbe probe) {
        probe.engines().configure(engine -> engine.modelName("usual").reasoningEffort("low"));
        String id = probe.sessions()
                .create(NewSession.named("n").withSettings(new ModelSettings("large", null)))
                .id();

        probe.second().turns().submit(id, "one");
        probe.sessions().updateSettings(id, new ModelSettings(null, "high"));
        probe.second().turns().submit(id, "two");

        assertThat(Stream.of("one", "two")
                        .map(probe::lastRequest)
                        .map(request -> request.model() + " " + request.reasoningEffort()))
                .as("the model and effort of each turn")
                .containsExactly("large low", "usual high");
    }

    @Tag("history")
    @Rule(
            id = "HIST-214",
            text =
                    "A host extension adds tools and system context to a turn, and that context is not stored as history.",
            cause = "extensions are not asked at the start of a run, or their text is saved with the messages",
            phase = Phase.RUNTIME)
    default void extensionAddsToolsAndContext(EngineProbe probe) {
        Path workspace = Path.of("workspace").toAbsolutePath();
        probe.engines()
                .configure(engine -> engine.workspaceRoot(workspace).extension(new Extension() {
                    @Override
                    public List<Tool> tools(TurnContext turn) {
                        return List.of(Tool.of(
                                "where",
                                "Names the workspace.",
                                JsonObject.EMPTY,
                                (arguments, context) ->
                                        "" + turn.workspaceRoot().equals(workspace)));
                    }

                    @Override
                    public String systemContext(TurnContext turn) {
                        return "You serve " + turn.sessionId();
                    }
                }));
        probe.model().on("go", reply().call("where", "{}"));
        String id = probe.newSession();

        TurnResult result = probe.turns().submit(id, "go");

        assertThat(probe.lastRequest("go").messages()).as("the request").startsWith(Message.system("You serve " + id));
        assertThat(result.toolResults().stream().map(ToolUse::output))
                .as("whether the tool got the workspace")
                .containsExactly("true");
        assertThat(result.session().history().stream().map(Message::role))
                .as("the stored roles")
                .doesNotContain(Role.SYSTEM);
    }

    @Tag("history")
    @Rule(
            id = "HIST-215",
            text = "A resumed run keeps the model that its turn began with.",
            cause = "settings are read again when the answer arrives",
            phase = Phase.RUNTIME)
    default void resumedRunKeepsItsSettings(EngineProbe probe) {
        probe.model().on("plan", reply().call(ASK_USER, "When?"));
        String id = probe.sessions()
                .create(NewSession.named("n").withSettings(new ModelSettings("first", null)))
                .id();
        TurnResult waiting = expectOutcome(probe.turns().submit(id, "plan"), WAITING);
        probe.sessions().updateSettings(id, new ModelSettings("second", null));

        probe.second().turns().answer(waiting.reply(Answer.of("Friday")));

        assertThat(probe.model().calls("plan").stream()
                        .map(call -> call.request().model()))
                .as("the model of each step")
                .containsExactly("first", "first");
    }
}
