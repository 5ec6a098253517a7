package dev.turnproof.engine.model.openai;

import static dev.turnproof.engine.model.openai.Provider.HELLO;
import static dev.turnproof.engine.model.openai.Provider.finish;
import static dev.turnproof.engine.model.openai.Provider.frames;
import static dev.turnproof.engine.model.openai.Provider.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stalls and cuts at chosen bytes, which need a plain socket. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OpenAiConnectionTest {
    private static final String HEAD =
            "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nConnection: close\r\n\r\n";
    private static final Duration SHORT = Duration.ofSeconds(2);
    private static final Duration ENDLESS = Duration.ofHours(1);

    private final Cancellation cancellation = new Cancellation();
    private final BlockingQueue<String> deltas = new LinkedBlockingQueue<>();
    private ServerSocket server;
    private Socket connection;
    private FutureTask<ModelReply> reply;

    /** A short timeout must not run out while the client's classes load, before it has connected. */
    @BeforeAll
    static void warmUp() {
        new Provider(Provider.stream(text("Hi"), finish("stop"))).generate(HELLO);
    }

    @BeforeEach
    void listen() throws IOException {
        server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    @AfterEach
    void close() throws IOException {
        connection.close();
        server.close();
    }

    @Test
    void aStallBeforeTheHeadersTimesOutAndHangsUp() throws Exception {
        call(SHORT, deltas::add);

        assertFailure(ModelFailure.TRANSPORT, "sent nothing");
        assertHungUp();
    }

    @Test
    void aStallInTheBodyTimesOutAndHangsUp() throws Exception {
        call(SHORT, deltas::add);
        send(HEAD + frames(text("Half")));

        assertFailure(ModelFailure.TRANSPORT, "sent nothing");
        assertHungUp();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"text/event-stream|data: {\"choices\":[{\"delta\":{\"content\":\"\"}}]}", "application/json|''"})
    void keepAlivesAloneEndTheCall(String type, String keepAlive) throws Exception {
        call(Duration.ofSeconds(1), deltas::add);

        assertThatThrownBy(() -> {
                    send(HEAD.replace("text/event-stream", type));
                    while (true) {
                        send(keepAlive.isEmpty() ? "\n" : keepAlive + "\n\n: ping\n\n");
                        Thread.sleep(10);
                    }
                })
                .isInstanceOf(IOException.class);
        assertFailure(ModelFailure.TRANSPORT, "the provider sent");
    }

    @Test
    void aResetInMidStreamFails() throws Exception {
        call(ENDLESS, deltas::add);
        send(HEAD + frames(text("Half")));
        assertThat(deltas.take()).isEqualTo("Half");
        connection.setSoLinger(true, 0);
        connection.close();

        assertFailure(ModelFailure.TRANSPORT, "");
    }

    @Test
    void aFinishFrameThatIsCutBeforeItsBlankLineDoesNotCount() throws Exception {
        call(ENDLESS, deltas::add);
        send(HEAD + frames(text("Half"), finish("stop")).stripTrailing());
        connection.shutdownOutput();

        assertFailure(ModelFailure.TRANSPORT, "without a finish reason");
    }

    @Test
    void aFinishedReplyIsWholeThoughItComesByteByByteAndTheConnectionStaysOpen() throws Exception {
        call(ENDLESS, deltas::add);
        connection.setTcpNoDelay(true);
        for (byte b : (HEAD + frames(text("é🙂"), finish("stop"))).getBytes(UTF_8)) {
            connection.getOutputStream().write(b);
        }

        assertThat(reply.get()).isEqualTo(ModelReply.text("é🙂"));
    }

    @Test
    void cancellingBeforeTheHeadersHangsUp() throws Exception {
        call(ENDLESS, deltas::add);
        cancellation.cancel();

        assertThatThrownBy(reply::get).hasCauseInstanceOf(CancellationException.class);
        assertHungUp();
    }

    @Test
    void cancellingInMidStreamHangsUp() throws Exception {
        call(ENDLESS, deltas::add);
        send(HEAD + frames(text("Half")));
        deltas.take();
        cancellation.cancel();

        assertThatThrownBy(reply::get).hasCauseInstanceOf(CancellationException.class);
        assertHungUp();
    }

    @Test
    void whatTheListenerThrowsEndsTheCallAsItIs() throws Exception {
        var refused = new IllegalStateException("the log is closed");
        call(ENDLESS, delta -> {
            throw refused;
        });
        send(HEAD + frames(text("Half")));

        assertThatThrownBy(reply::get).cause().isSameAs(refused);
        assertHungUp();
    }

    @Test
    void anEndlessReplyIsCutOff() throws Exception {
        call(ENDLESS, delta -> {});
        send(HEAD);
        String frame = frames(text("x".repeat(100_000)));

        assertThatThrownBy(() -> {
                    while (true) {
                        send(frame);
                    }
                })
                .isInstanceOf(IOException.class);
        assertThat(reply.get().finishReason()).isEqualTo(FinishReason.LENGTH);
        assertThat(reply.get().message().text()).hasSize(4_100_000);
    }

    private void call(Duration idleTimeout, Consumer<String> listener) throws IOException {
        var model = OpenAiModel.at(URI.create("http://localhost:" + server.getLocalPort()))
                .httpClient(Provider.CLIENT)
                .idleTimeout(idleTimeout)
                .maxRetries(0)
                .build();
        reply = new FutureTask<>(() -> model.generate(HELLO, listener, cancellation));
        new Thread(reply).start();
        connection = server.accept();
        connection.getInputStream().read();
    }

    private void send(String text) throws IOException {
        connection.getOutputStream().write(text.getBytes(UTF_8));
    }

    private void assertFailure(ModelFailure expected, String detail) {
        assertThatThrownBy(reply::get).cause().isInstanceOfSatisfying(ModelException.class, failure -> {
            assertThat(failure.failure()).isEqualTo(expected);
            assertThat(failure.detail()).contains(detail);
        });
    }

    /** Returns only when the client has closed or reset its end; otherwise the test times out. */
    private void assertHungUp() throws IOException {
        try {
            connection.getInputStream().readAllBytes();
        } catch (SocketException reset) {
            assertThat(reset).hasMessageContaining("reset");
        }
    }
}
