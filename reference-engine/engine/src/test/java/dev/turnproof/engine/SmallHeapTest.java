package dev.turnproof.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.run.ToolStatus;
import dev.turnproof.api.run.ToolUse;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each limit is met and then passed by one, on the file store, in a JVM with 160 MB of heap. */
class SmallHeapTest {
    private static final Scope SCOPE = new Scope(id(Limits.ID_BYTES));
    private static final String ID = id(Limits.ID_BYTES);

    @Test
    @Timeout(300)
    void everyLimitHolds(@TempDir Path folder) throws Exception {
        Path log = folder.resolve("log");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx160m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SmallHeapTest.class.getName(),
                        folder.resolve("store").toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            int status = child.waitFor();
            assertThat(status).as(Files.readString(log)).isZero();
        } finally {
            child.destroyForcibly();
        }
    }

    public static void main(String[] args) {
        try (var store = FileStore.open(Path.of(args[0]));
                Engine engine = Engine.builder(
                                (request, deltas, cancellation) -> new Puppet().generate(request, deltas, cancellation))
                        .store(store)
                        .leaseDuration(Duration.ofHours(1))
                        .tool(Rig.tool(
                                "full",
                                (arguments, context) -> context.saveArtifact(
                                                "a", "a/b", new byte[Limits.ARTIFACT_BYTES])
                                        .id()))
                        .tool(Rig.tool(
                                "over",
                                (arguments, context) -> context.saveArtifact(
                                                "a", "a/b", new byte[Limits.ARTIFACT_BYTES + 1])
                                        .id()))
                        .build()) {
            ScopedEngine scoped = engine.scope(SCOPE);
            idsAndPages(scoped);
            artifacts(scoped);
            messages(scoped);
            largeSession(scoped);
            events(store.events(SCOPE));
        }
    }

    private static void idsAndPages(ScopedEngine engine) {
        holds(Limits.ID_BYTES, bytes -> new Scope(id(bytes)).id());
        holds(
                Limits.ID_BYTES,
                bytes -> engine.sessions().create(NewSession.named("n").withId(id(bytes))));
        holds(Limits.ID_BYTES, bytes -> engine.turns().submit(Send.of(ID, "go").withRequestId(id(bytes))));
        holds(
                Limits.CATALOG_PAGE,
                size -> assertThat(
                                engine.sessions().page(CatalogQuery.first(size)).entries())
                        .hasSize(1));
        var run = new RunRef(ID, engine.sessions().require(ID).turns().get(0).id());
        holds(
                Limits.EVENT_PAGE,
                size -> assertThat(engine.runs().events(run, 0, size).closed()).isTrue());
        assertThat(engine.sessions().require(ID).turns()).hasSize(1);
    }

    private static void artifacts(ScopedEngine engine) {
        List<ToolUse> calls = engine.turns().submit(ID, "call full over").toolResults();

        assertThat(calls).extracting(ToolUse::status).containsExactly(ToolStatus.OK, ToolStatus.ERROR);
        assertThat(engine.artifacts().list(ID)).hasSize(1);
        assertThat(engine.artifacts()
                        .read(ID, calls.get(0).output())
                        .orElseThrow()
                        .bytes()
                        .length)
                .isEqualTo(Limits.ARTIFACT_BYTES);
    }

    private static void messages(ScopedEngine engine) {
        TurnResult waiting = engine.turns().submit(ID, "call ask_user");
        holds(Limits.MESSAGE_BYTES, bytes -> engine.runs().enqueue(Send.of(ID, "x".repeat(bytes))));
        Conversation full = engine.sessions().require(ID);
        assertThat(Rig.refusal(() -> engine.runs().enqueue(Send.of(ID, "x"))).code())
                .isEqualTo(EngineException.Code.QUEUE_FULL);
        assertThat(engine.sessions().require(ID).revision()).isEqualTo(full.revision());

        holds(Limits.MESSAGE_BYTES, bytes -> engine.turns().answer(waiting.reply(Answer.of("y".repeat(bytes)))));

        assertThat(engine.turns()
                        .await(new RunRef(ID, full.queue().get(0).id()))
                        .session()
                        .messages())
                .extracting(message -> message.text().length())
                .contains(Limits.MESSAGE_BYTES);
        engine.sessions().delete(ID);
    }

    /** One character outside Latin-1 doubles the heap that a prompt takes. Each send races the record of the turn before. */
    private static void largeSession(ScopedEngine engine) {
        String id = engine.sessions().create("large").id();
        Send send = Send.of(id, "好" + "x".repeat(1_000_000));
        assertThatThrownBy(() -> {
                    for (int i = 0; i < 100; i++) {
                        var ended = new Semaphore(0);
                        engine.runs()
                                .subscribe(
                                        engine.runs().send(send),
                                        0,
                                        events -> events.stream()
                                                .filter(RunEvent::terminal)
                                                .forEach(event -> ended.release()));
                        ended.acquire();
                    }
                })
                .isInstanceOf(RejectedException.class)
                .hasMessageContaining("bytes of memory");
        assertThat(engine.sessions().require(id).turns())
                .hasSizeGreaterThan(5)
                .allMatch(turn -> turn.outcome() == Outcome.COMPLETED);
        engine.sessions().reset(id);
        assertThat(engine.turns().submit(send).succeeded()).isTrue();
    }

    private static void events(EventLog log) {
        holds(Limits.DEPTH, levels -> append(log, "deep", Json.parse("[".repeat(levels - 1) + "]".repeat(levels - 1))));
        int envelope = "{\"seq\":1,\"v\":\"\"}".length();
        holds(Limits.RECORD_BYTES, bytes -> append(log, "large", Json.of("x".repeat(bytes - envelope))));

        assertThat(log.read(ID, "large", 0, 1)
                        .events()
                        .get(0)
                        .json()
                        .string("v")
                        .length())
                .isEqualTo(Limits.RECORD_BYTES - envelope);
    }

    private static void append(EventLog log, String runId, Json value) {
        log.append(
                ID,
                runId,
                new EventBatch(
                        List.of(new StoredEvent(JsonObject.EMPTY.with("seq", 1).with("v", value))), true));
    }

    /** The refused call goes first, so that anything it left behind would be in the other's way. */
    private static void holds(int limit, IntConsumer call) {
        assertThatThrownBy(() -> call.accept(limit + 1)).isInstanceOf(RejectedException.class);
        call.accept(limit);
    }

    private static String id(int bytes) {
        return "é".repeat(100) + "x".repeat(bytes - 200);
    }
}
