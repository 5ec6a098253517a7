package dev.turnproof.selftest.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.sse.SseParser;
import dev.turnproof.api.store.Store;
import dev.turnproof.cli.store.Stores;
import dev.turnproof.client.EngineClient;
import dev.turnproof.client.internal.Paths;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.demo.Demo;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.server.EngineServer;
import dev.turnproof.server.Tokens;
import dev.turnproof.tck.http.internal.Http;
import dev.turnproof.tck.http.internal.proxy.Passage;
import dev.turnproof.tck.http.internal.proxy.Proxy;
import dev.turnproof.tck.http.subject.RemoteServer;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Check;
import dev.turnproof.tck.internal.harness.check.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands as real processes, with curl and the kit as their users. */
class ServeTest {

    private static final String TOKEN = "0123456789abcdef";

    @TempDir
    Path folder;

    @BeforeEach
    void writeTokens() throws IOException {
        Files.writeString(folder.resolve("tokens.txt"), TOKEN + " acme\nfedcba9876543210 globex\n");
    }

    @Test
    void curlSeesEveryEventOnceAcrossACutAndARestart() throws Exception {
        var seen = new ArrayList<RunEvent>();
        RunRef run;
        Process second;
        try (Child server = Child.turnproof(folder, "serve --port 0 --tokens tokens.txt");
                Proxy cutting = new Proxy(Http.CLIENT, server.uri(), ServeTest::cutInsideEventFive)) {
            EngineClient client = EngineClient.connect(server.uri(), TOKEN);
            run = client.runs().send(client.sessions().create("curl").id(), "Tell me a long story");

            seen.addAll(eventsOf(curl(cutting.uri(), run, 0)));
            assertThat(seen).hasSize(4);
            second = curl(server.uri(), run, seen.size());
            Awaitility.await()
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> second.getInputStream().available() > 0);
        }
        seen.addAll(eventsOf(second));

        try (Child server = Child.turnproof(folder, "serve --port 0 --tokens tokens.txt")) {
            seen.addAll(eventsOf(curl(server.uri(), run, seen.size())));

            RunPage stored = EngineClient.connect(server.uri(), TOKEN).runs().events(run, 0);
            assertThat(stored.closed()).isTrue();
            assertThat(seen).isEqualTo(stored.events());
        }
    }

    @Test
    void aStopOnH2EndsTheRunningTurnAndReportsNoError() throws IOException {
        String serve = "serve --port 0 --tokens tokens.txt --store jdbc:h2:./chat";
        Child server = Child.turnproof(folder, serve);
        RunRef run;
        try (server) {
            EngineClient client = EngineClient.connect(server.uri(), TOKEN);
            run = client.runs().send(client.sessions().create("stop").id(), "Tell me a long story");
        }

        assertThat(server.output().lines()).allMatch(line -> line.matches("(Serving|Open|Picked up) .*"));
        try (Store store = Stores.open("jdbc:h2:" + folder.resolve("chat"));
                Engine engine = Demo.builder().store(store).build()) {
            assertThat(engine.scope(new Scope("acme"))
                            .runs()
                            .events(run, 0, 1_000)
                            .closed())
                    .isTrue();
        }
    }

    private static void cutInsideEventFive(Passage passage) throws IOException, InterruptedException {
        passage.relayFrames(frame -> {
            if (frame.id().equals("5")) {
                passage.write(frame.text().substring(0, 30));
                passage.cut();
            }
            passage.write(frame);
        });
    }

    private static Process curl(URI server, RunRef run, long lastEventId) {
        try {
            return new ProcessBuilder(
                            "curl",
                            "-sN",
                            "--noproxy",
                            "*",
                            "--max-time",
                            "120",
                            "-H",
                            "Authorization: Bearer " + TOKEN,
                            "-H",
                            "Last-Event-ID: " + lastEventId,
                            server + Paths.events(run))
                    .start();
        } catch (IOException e) {
            return abort("curl is not installed");
        }
    }

    private static List<RunEvent> eventsOf(Process curl) throws IOException {
        byte[] printed = curl.getInputStream().readAllBytes();
        return new SseParser(Limits.RECORD_BYTES)
                .feed(printed, 0, printed.length).stream()
                        .filter(frame -> frame.type().equals("message"))
                        .map(frame -> RunEvent.parse(frame.data()))
                        .toList();
    }

    @Test
    void checkUrlPassesAServedEngineAndLeavesOtherSessionsAlone() throws IOException {
        int modelPort = freePort();
        try (Child server = Child.turnproof(
                folder,
                "serve --port 0 --tokens tokens.txt --store memory: --test-tools"
                        + " --model scripted --model-url http://127.0.0.1:" + modelPort + "/v1")) {
            EngineClient client = EngineClient.connect(server.uri(), TOKEN);
            Conversation own = client.sessions().create("not the kit's");

            try (Child check = Child.turnproof(
                    folder,
                    "check --effort quick --url " + server.uri()
                            + " --tokens tokens.txt --test-tools --require history,scope,wire --model-address "
                            + modelPort)) {
                assertThat(check.exitStatus()).as(check.output()).isZero();
                assertThat(check.output())
                        .containsPattern("never restarted.*--launch")
                        .doesNotContain(TOKEN);
            }

            assertThat(client.sessions().page(CatalogQuery.first(10)).entries())
                    .containsExactly(new CatalogEntry(own.summary(), own.revision()));
        }
    }

    @Test
    void aServerThatCannotBeCheckedIsNotBlamed() {
        var modelAddress = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        var tokens = Tokens.of(Map.of("one", new Scope("a"), "two", new Scope("b")));
        try (Engine engine = Engine.builder((request, deltas, cancellation) -> ModelReply.text("mine"))
                        .store(new MemoryStore())
                        .build();
                EngineServer server = EngineServer.builder(engine, tokens).start()) {

            assertThatThrownBy(() -> Check.open(
                            new RemoteServer(server.uri(), "one", "two", modelAddress, false), Settings.DEFAULT))
                    .isInstanceOf(CannotRunException.class)
                    .hasMessageContaining("did not call the kit's scripted model");
            assertThatThrownBy(() -> Check.open(
                            new RemoteServer(server.uri(), "one", "bad", modelAddress, false), Settings.DEFAULT))
                    .isInstanceOf(CannotRunException.class)
                    .hasMessageContaining("401 unauthorized");
        }
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
