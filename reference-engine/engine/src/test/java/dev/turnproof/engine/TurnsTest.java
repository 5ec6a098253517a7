package dev.turnproof.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.run.ToolStatus;
import dev.turnproof.api.run.ToolUse;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.model.ModelRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TurnsTest extends Rig {
    @Test
    void laterTurnOnAnotherEngineSeesTheFirst() {
        TurnResult first = start(builder()).turns().submit(ID, "one");
        TurnResult second = start(builder().systemPrompt("Be brief")).turns().submit(ID, "two");

        assertThat(first.text()).isEqualTo("echo one");
        assertThat(model.requests.get(1).messages())
                .containsExactly(
                        Message.system("Be brief"),
                        Message.user("one"),
                        Message.assistant("echo one"),
                        Message.user("two"));
        assertThat(second.session().turns())
                .extracting(Turn::outcome)
                .containsExactly(Outcome.COMPLETED, Outcome.COMPLETED);
        assertThat(second.session().lease()).isNull();
        assertThat(Conversation.fromJson(second.session().toJson())).isEqualTo(second.session());
    }

    @Test
    void deniedToolNeverRunsAndEveryCallHasAResult() {
        var ran = new AtomicInteger();
        ScopedEngine engine = start(builder()
                .tool(tool("risky", (arguments, context) -> "ran " + ran.incrementAndGet())
                        .requiringApproval()));

        TurnResult result = engine.turns().submit(ID, "call risky risky");

        assertThat(result.outcome()).isEqualTo(Outcome.DENIED);
        assertThat(ran).hasValue(0);
        assertThat(result.toolResults())
                .extracting(ToolUse::status)
                .containsExactly(ToolStatus.DENIED, ToolStatus.NOT_RUN);
        assertThat(result.session().history())
                .extracting(Message::role)
                .containsExactly(Role.USER, Role.ASSISTANT, Role.TOOL, Role.TOOL);
    }

    @Test
    void severalQuestionsResumeOnAnotherEngineWithTheFirstSettings() {
        TurnResult first = start(builder().modelName("first")).turns().submit(ID, "call ask_user ask_user");
        ScopedEngine other = start(builder().modelName("second"));
        var seen = new ArrayList<String>();

        TurnResult second = other.turns().answer(first.reply(Answer.of("red")));
        TurnResult last = other.turns()
                .answer(second.reply(Answer.of("blue")), Host.NONE.onActivity(event -> seen.add(event.type())));

        assertThat(List.of(first.outcome(), second.outcome(), last.outcome()))
                .containsExactly(Outcome.WAITING, Outcome.WAITING, Outcome.COMPLETED);
        assertThat(last.toolResults()).extracting(ToolUse::output).containsExactly("red", "blue");
        assertThat(last.turn().runIds()).hasSize(3);
        assertThat(seen).isEqualTo(types(other, last.run()));
        assertThat(model.requests).extracting(ModelRequest::model).containsExactly("first", "first");
        assertThat(other.turns().await(second.run()).view()).isEqualTo(last.view());
        assertThat(refusal(() -> other.turns().answer(first.reply(Answer.of("red"))))
                        .code())
                .isEqualTo(EngineException.Code.NOT_WAITING);
    }

    @Test
    void cancelFromAnotherEngineArrivesByHintAndTheQueueGoesOn() throws InterruptedException {
        ScopedEngine owner = start(builder().pollInterval(NEVER));
        ScopedEngine other = start(builder());
        RunRef run = owner.runs().send(Send.of(ID, "hang"));
        RunRef queued = other.runs().enqueue(Send.of(ID, "next"));
        var streamed = new CountDownLatch(1);
        other.runs()
                .subscribe(
                        run,
                        0,
                        events -> events.stream()
                                .filter(e -> e.type().equals("message.delta"))
                                .forEach(e -> streamed.countDown()));
        streamed.await();

        assertThat(refusal(() -> other.runs().send(Send.of(ID, "no"))).runId()).isEqualTo(run.runId());
        assertThat(other.runs().cancel(run).type()).isEqualTo("run.cancelled");

        model.released.acquire();
        assertThat(other.turns().await(queued).session().history())
                .extracting(Message::text)
                .containsExactly("hang", "partial", "next", "echo next");
    }

    @Test
    void compactionArchivesWholeTurnsAndLeavesMessages() {
        ScopedEngine engine = start(builder().contextWindow(600));
        var all = new ArrayList<Message>();
        for (int i = 0; i < 12; i++) {
            String prompt = i + "x".repeat(150);
            engine.turns().submit(ID, prompt);
            all.addAll(List.of(Message.user(prompt), Message.assistant("echo " + prompt)));
        }

        Conversation session = start(builder()).sessions().require(ID);
        var rejoined = new ArrayList<Message>();
        session.archives()
                .forEach(archive -> rejoined.addAll(
                        engine.artifacts().readArchive(ID, archive.id()).orElseThrow()));
        rejoined.addAll(session.history());
        rejoined.removeIf(message -> message.role() == Role.SYSTEM);
        assertThat(session.archives()).hasSizeGreaterThan(1);
        assertThat(rejoined).isEqualTo(all);
        assertThat(session.messages()).hasSize(24);
        assertThat(session).isEqualTo(engine.sessions().require(ID));
    }

    @Test
    void deleteRemovesTracesButNotTheScopesNotes(@TempDir Path state) throws IOException {
        ScopedEngine engine = start(Engine.builder(model).stateRoot(state));
        Path trace = engine.turns().submit(ID, "call memory_save").traceFile();
        assertThat(Files.readString(trace)).contains("memory_save");

        engine.sessions().delete(ID);

        assertThat(trace).doesNotExist();
        assertThat(engine.turns()
                        .submit(engine.sessions().create("again").id(), "call memory_read")
                        .text())
                .isEqualTo("got t");
    }
}
