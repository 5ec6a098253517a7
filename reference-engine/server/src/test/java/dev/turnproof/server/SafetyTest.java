package dev.turnproof.server;

import static dev.turnproof.server.Served.header;
import static dev.turnproof.server.Served.json;
import static dev.turnproof.server.Served.problem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.server.internal.http.Route;
import java.io.ByteArrayInputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SafetyTest {

    private final MemoryStore store = new MemoryStore();

    @AutoClose
    private final Served served = new Served(store, options -> options);

    private final String session = served.session();

    @Test
    void listensOnLoopbackAndSaysWhenThePortIsTaken() {
        int port = served.server.uri().getPort();

        assertThat(served.server.uri().getHost()).isEqualTo("127.0.0.1");
        assertThatThrownBy(EngineServer.builder(served.engine, Served.TOKENS).port(port)::start)
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("port " + port);
    }

    @Test
    void aTokenMustMatchExactlyEvenOnAConnectionThatHadAValidOne() {
        String upper = "Bearer " + Served.TOKEN.toUpperCase(Locale.ROOT);

        assertThat(served.get(session, "Authorization", "bearer " + Served.TOKEN)
                        .statusCode())
                .isEqualTo(200);
        assertThat(List.of(upper, "Bearer", "Basic " + Served.TOKEN, Served.TOKEN))
                .map(value -> problem(served.get(session, "Authorization", value)))
                .containsOnly("401 unauthorized");
    }

    @Test
    void aPageOfAnotherOriginIsRefusedAndGetsNoPermission() {
        String own = served.server.uri().toString();
        var preflight = served.call("OPTIONS", session, "", "Origin", "http://127.0.0.1:1");

        assertThat(problem(served.get(session, "Origin", "http://127.0.0.1:1"))).isEqualTo("403 cross_origin");
        assertThat(problem(served.get(session, "Sec-Fetch-Site", "same-site"))).isEqualTo("403 cross_origin");
        assertThat(served.get(session, "Origin", own).statusCode()).isEqualTo(200);
        assertThat(problem(preflight)).isEqualTo("405 method_not_allowed");
        assertThat(preflight.headers().map()).doesNotContainKey("access-control-allow-origin");
    }

    @Test
    void onlyANamedOriginIsLetIn() {
        String named = "https://app.example";
        try (var open = new Served(store, options -> options.allowOrigins(List.of("HTTPS://App.Example:443/")))) {
            var preflight = open.send(open.request(session)
                    .method("OPTIONS", BodyPublishers.noBody())
                    .headers("Origin", named, "Access-Control-Request-Headers", "authorization"));
            var read = open.get(session, "Origin", named, "Sec-Fetch-Site", "cross-site");
            var tokenless = open.send(open.request(session).header("Origin", named));
            var other = open.get(session, "Origin", named + ".test");

            assertThat(List.of(preflight, read, tokenless, other))
                    .map(HttpResponse::statusCode)
                    .containsExactly(204, 200, 401, 403);
            assertThat(List.of(preflight, read, tokenless))
                    .map(answer -> header(answer, "Access-Control-Allow-Origin"))
                    .containsOnly(named);
            assertThat(header(preflight, "Access-Control-Allow-Headers")).isEqualTo("authorization");
            assertThat(header(preflight, "Access-Control-Allow-Methods")).contains("PATCH");
            assertThat(other.headers().map()).doesNotContainKey("access-control-allow-origin");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "null", "", "localhost:3000", "https://*.example", "https://app.example/chat"})
    void whatIsNoOriginCannotBeNamed(String origin) {
        assertThatThrownBy(
                        () -> EngineServer.builder(served.engine, Served.TOKENS).allowOrigins(List.of(origin)))
                .hasMessageContaining("is not an origin");
    }

    @Test
    void aTicketReadsOneSessionUntilItExpiresOnAnyServerWithTheSameTokens() {
        String events = served.finish(session, "hi");
        String elsewhere = served.finish(served.session(), "hi");
        String ticket =
                "?ticket=" + json(served.call("POST", session + "/tickets", "")).string("ticket");

        assertThat(List.of(elsewhere + ticket, session + ticket, events + ticket + "x", events + "?ticket=."))
                .map(path -> problem(served.send(served.request(path))))
                .containsOnly("401 unauthorized");
        try (var soon = new Served(store, options -> options.clock(inMinutes(50)));
                var late = new Served(store, options -> options.clock(inMinutes(61)))) {
            assertThat(soon.send(soon.request(events + ticket)).body()).contains("run.completed");
            assertThat(problem(late.send(late.request(events + ticket)))).isEqualTo("401 unauthorized");
        }
    }

    private static Clock inMinutes(int minutes) {
        return Clock.offset(Clock.systemUTC(), Duration.ofMinutes(minutes));
    }

    @Test
    void anArtifactIsADownloadThatCannotRun() {
        served.finish(session, "save");
        var listed = json(served.get(session + "/artifacts")).array("artifacts").items();

        var download = served.get(
                session + "/artifacts/" + Route.segment(listed.get(0).asObject().string("id")));

        assertThat(download.body()).isEqualTo("<script>alert(1)</script>");
        assertThat(header(download, "Content-Type")).isEqualTo("application/octet-stream");
        assertThat(header(download, "Content-Disposition"))
                .isEqualTo("attachment; filename*=UTF-8''a%22b%20%C3%A9.html");
        assertThat(header(download, "Content-Security-Policy")).contains("sandbox");
        assertThat(header(download, "X-Content-Type-Options")).isEqualTo("nosniff");
        assertThat(problem(served.get(session + "/artifacts/none"))).isEqualTo("404 artifact_not_found");
    }

    @Test
    void thePageMayUseOnlyItsOwnFiles() {
        assertThat(header(served.send(served.request("/")), "Content-Security-Policy"))
                .startsWith("default-src 'none'; script-src 'self';")
                .doesNotContain("unsafe");
        assertThat(List.of("/EngineServer.class", "/page/../index.html", "/%2E%2E/openapi.json", "//index.html"))
                .map(path -> problem(served.get(path)))
                .isSubsetOf("404 route_not_found", "400 invalid_request");
    }

    @Test
    void aBodyAtTheLimitIsReadAndOnePastItIsNot() {
        String json = "{\"prompt\":\"hi\"}";
        byte[] full = (json + " ".repeat(Limits.RECORD_BYTES - json.length())).getBytes(StandardCharsets.UTF_8);
        byte[] over = new byte[Limits.RECORD_BYTES + 1];

        assertThat(post(BodyPublishers.ofByteArray(over))).isEqualTo(413);
        assertThat(post(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(over))))
                .isEqualTo(413);
        assertThat(post(BodyPublishers.ofByteArray(full))).isEqualTo(202);
    }

    @Test
    void aBodyOfCountlessValuesIsRefusedBeforeItIsParsed() {
        var refusal = served.call("POST", session + "/runs", "{\"prompt\":[" + "{},".repeat(10_000) + "{}]}");

        assertThat(problem(refusal)).isEqualTo("400 invalid_request");
        assertThat(refusal.body()).contains("more than 1000 values");
        served.start(session, "\\\"{},[\\\\".repeat(10_000));
    }

    @Test
    void aBodyMustBeUtf8AndMayStartWithAByteOrderMark() {
        assertThat(post(BodyPublishers.ofString("{\"prompt\":\"é\"}", StandardCharsets.ISO_8859_1)))
                .isEqualTo(400);
        assertThat(post(BodyPublishers.ofString("\uFEFF{\"prompt\":\"é\"}\r\n")))
                .isEqualTo(202);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "[]", "{\"prompt\":1}", "{\"prompt\":\"hi\",\"request_id\":\"k\"}"})
    void aMalformedCommandChangesNothing(String body) {
        String before = served.get(session).body();

        assertThat(problem(served.call("POST", session + "/runs", body))).isEqualTo("400 invalid_request");
        assertThat(served.get(session).body()).isEqualTo(before);
    }

    private int post(BodyPublisher body) {
        return served.send(served.request(session + "/runs")
                        .header("Authorization", "Bearer " + Served.TOKEN)
                        .POST(body))
                .statusCode();
    }
}
