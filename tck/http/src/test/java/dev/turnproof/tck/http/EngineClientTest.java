package dev.turnproof.tck.http;

import static dev.turnproof.tck.internal.runtime.script.Reply.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.conversation.ChatMessage;
import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.ModelSettings;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.run.TurnStatus;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.client.ApiException;
import dev.turnproof.client.EngineClient;
import dev.turnproof.client.LatestTurns;
import dev.turnproof.client.UnreachableException;
import dev.turnproof.client.internal.Incoming;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.tool.Tool;
import dev.turnproof.server.EngineServer;
import dev.turnproof.server.Tokens;
import dev.turnproof.tck.http.internal.Http;
import dev.turnproof.tck.http.internal.proxy.Passage;
import dev.turnproof.tck.http.internal.proxy.Proxy;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import dev.turnproof.tck.runtime.TestTool;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the Java client does beyond the wire rules. The tests are here for the proxy. */
class EngineClientTest {

    private final ScriptedModel model = new ScriptedModel();
    private final Engine engine = Engine.builder(model)
            .store(new MemoryStore())
            .tool(Tool.of(
                    "save",
                    "Saves a file.",
                    JsonObject.EMPTY,
                    (arguments, context) -> context.saveArtifact("a.bin", "application/json", new byte[] {0, -1})
                            .id()))
            .build();
    private final EngineServer server = EngineServer.builder(engine, Tokens.of(Map.of("t", new Scope("acme"))))
            .start();
    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicInteger answersToLose = new AtomicInteger();
    private final Proxy proxy = new Proxy(Http.CLIENT, server.uri(), passage -> {
        requests.incrementAndGet();
        Incoming answer = passage.forward();
        if (answersToLose.getAndDecrement() > 0) {
            passage.cut();
        }
        passage.relay(answer);
    });
    private final EngineClient client = EngineClient.connect(proxy.uri(), "t");
    private final EngineClient other = EngineClient.connect(server.uri(), "t");
    private final Conversation session = client.sessions().create("first");
    private final String id = session.id();

    @AfterEach
    void stop() throws IOException {
        try (engine;
                server) {
            proxy.close();
        }
    }

    @Test
    void theCachedSessionConvergesAfterATerminalEvent() {
        RunRef run = other.runs().send(id, "hi");
        int before = requests.get();
        assertThat(client.sessions().get(id)).isEqualTo(session);
        assertThat(requests).hasValue(before);

        assertThat(client.runs().follow(run).text()).isEqualTo("re: hi");

        assertThat(client.sessions().get(id).turns()).hasSize(1);
    }

    @Test
    void anEditKeepsTheListsAndAPartialCopyIsNeverCached() {
        List.of("one", "two")
                .forEach(prompt -> client.runs().follow(client.runs().send(id, prompt)));

        LatestTurns latest = client.sessions().latest(id, 1);
        Conversation part = client.sessions().rename(latest.session(), "new");
        Conversation whole = client.sessions().pin(client.sessions().get(id), true);

        assertThat(latest.earlier()).isOne();
        assertThat(part.messages()).map(ChatMessage::text).containsExactly("two", "re: two");
        assertThat(whole)
                .isEqualTo(client.sessions().get(id))
                .isEqualTo(other.sessions().refresh(id));
        assertThat(client.sessions()
                        .latest(id, 5, part.turns().get(0).id())
                        .session()
                        .messages())
                .map(ChatMessage::text)
                .containsExactly("one", "re: one");
    }

    @Test
    void aSessionThatBreaksOffIsReadAgain() throws IOException {
        client.runs().follow(client.runs().send(id, "x".repeat(200_000)));
        var cuts = new AtomicInteger(2);
        try (var cutting = new Proxy(Http.CLIENT, server.uri(), passage -> {
            Incoming answer = passage.forward();
            String text = Passage.text(answer);
            passage.begin(200, "application/json");
            passage.write(text.substring(0, text.length() / 2));
            if (cuts.getAndDecrement() > 0) {
                passage.cut();
            }
            passage.write(text.substring(text.length() / 2));
        })) {
            assertThat(EngineClient.connect(cutting.uri(), "t").sessions().refresh(id))
                    .isEqualTo(engine.scope(new Scope("acme")).sessions().require(id));
            assertThat(cuts).hasValue(-1);
        }
    }

    @Test
    void aSessionWithHalfACharacterInAKeyIsRead() throws IOException {
        try (var adding = new Proxy(
                Http.CLIENT,
                server.uri(),
                passage -> passage.relayText(text -> "{\"\\ud83d\":1," + text.substring(1)))) {
            assertThat(EngineClient.connect(adding.uri(), "t").sessions().refresh(id))
                    .isEqualTo(session);
        }
    }

    @Test
    void theCachedSessionConvergesAfterAConflict() {
        other.sessions().rename(session, "theirs");

        assertThatThrownBy(() -> client.sessions().rename(session, "mine"))
                .hasMessageStartingWith("409 revision_conflict");

        assertThat(client.sessions().pin(client.sessions().get(id), true).name())
                .isEqualTo("theirs");
    }

    @Test
    void aChangeWhoseAnswerIsLostTakesEffectOnceAndSucceeds() {
        Conversation made = losingTheAnswer(() -> client.sessions().create("second", "w"));
        Conversation renamed = losingTheAnswer(() -> client.sessions().rename(made, "new"));
        Conversation archived = losingTheAnswer(() -> client.sessions().archive(renamed, true));
        Conversation set =
                losingTheAnswer(() -> client.sessions().updateSettings(archived, new ModelSettings("m", null)));
        assertThat(client.sessions()
                        .page(CatalogQuery.first(5).withWorkspace("w").withArchived(true))
                        .entries())
                .containsExactly(new CatalogEntry(set.summary(), set.revision()));
        Conversation emptied = losingTheAnswer(() -> client.sessions().reset(set));

        answersToLose.set(1);
        client.sessions().delete(emptied);

        assertThat(client.sessions().page(CatalogQuery.first(5)).entries())
                .map(CatalogEntry::id)
                .containsExactly(id);
        assertThatThrownBy(() -> client.sessions().get(made.id())).hasMessageStartingWith("404 session_not_found");
    }

    private <T> T losingTheAnswer(Supplier<T> call) {
        answersToLose.set(1);
        return call.get();
    }

    @Test
    void followingPausesAtAQuestionAndCarriesOnAfterTheAnswer() {
        model.on("ask", reply().call(TestTool.ASK_USER, "Which?"), reply().call("save", "{}"), reply().text("Done"));
        RunRef run = client.runs().send(id, "ask");

        ActiveTurn waiting = client.runs().follow(run);
        losingTheAnswer(() -> client.runs().answer(run, waiting.pending().id(), Answer.of("This")));
        ActiveTurn done = client.runs().follow(id, waiting, (event, view) -> {});

        assertThat(waiting.status()).isEqualTo(TurnStatus.WAITING);
        assertThat(done.status()).isEqualTo(TurnStatus.COMPLETED);
        assertThat(client.runs().follow(run)).isEqualTo(done);
        assertThat(client.artifacts()
                        .read(id, client.artifacts().list(id).get(0).id()))
                .containsExactly(0, -1);
    }

    @Test
    void anInterruptDropsTheConnectionAndLeavesTheRun() {
        var hold = new Hold();
        model.on("slow", reply().text("Half").hold(hold));
        RunRef run = client.runs().send(id, "slow");

        assertThatThrownBy(() -> client.runs()
                        .follow(run, (event, view) -> Thread.currentThread().interrupt()))
                .isInstanceOf(UnreachableException.class);
        assertThat(Thread.interrupted()).isTrue();

        assertThatThrownBy(() -> client.runs().send(id, "next"))
                .isInstanceOfSatisfying(
                        ApiException.class, busy -> assertThat(busy.runId()).contains(run.runId()));
        RunRef queued = client.runs().enqueue(id, "next");
        hold.release();
        assertThat(client.runs().follow(run).status()).isEqualTo(TurnStatus.COMPLETED);
        assertThat(client.runs().follow(queued).text()).isEqualTo("re: next");
        assertThat(client.runs().follow(client.runs().sendAgain(id)).prompt()).isEqualTo("next");
    }

    @Test
    void itBacksOffAndGivesUpWhenNothingGetsThrough() {
        RunRef run = client.runs().send(id, "hi");
        var impatient = EngineClient.builder(proxy.uri(), () -> "t")
                .patience(Duration.ofMillis(300))
                .build();
        answersToLose.set(1_000);

        assertThatThrownBy(() -> impatient.runs().follow(run))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("gave up");
        assertThat(answersToLose).hasValueGreaterThan(980);
    }

    @Test
    void aTokenFromAFileWorksAndABrokenOneIsNotQuoted() {
        assertThat(EngineClient.connect(server.uri(), "t\r\n")
                        .sessions()
                        .create("n")
                        .name())
                .isEqualTo("n");
        assertThatThrownBy(() -> EngineClient.connect(server.uri(), "secret\nscope")
                        .sessions()
                        .create("n"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageNotContaining("secret");
    }
}
