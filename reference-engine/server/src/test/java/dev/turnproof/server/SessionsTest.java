package dev.turnproof.server;

import static dev.turnproof.server.Served.header;
import static dev.turnproof.server.Served.json;
import static dev.turnproof.server.Served.location;
import static dev.turnproof.server.Served.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.ChatMessage;
import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.ScopedEngine;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SessionsTest {

    @AutoClose
    private final Served served = new Served();

    @ParameterizedTest
    @ValueSource(strings = {"a/b", "../x", "a\\b", "100%", "%2F", "a b+c", "a;b?c#d", "会话🙂", "...", "/", "runs"})
    void anIdSurvivesThePath(String id) {
        String session = location(served.call(
                "POST", "/v1/sessions", JsonObject.EMPTY.with("id", id).toString()));
        served.finish(session, "hi");

        assertThat(json(served.get(session)).string("id")).isEqualTo(id);
    }

    @Test
    void refusesIdsThatCannotBeAddressedOrAreTaken() {
        served.call("POST", "/v1/sessions", "{\"id\":\"s\"}");

        assertThat(List.of("s", "..", "", "x".repeat(256)))
                .map(id -> problem(served.call("POST", "/v1/sessions", "{\"id\":\"" + id + "\"}")))
                .containsExactly("409 already_exists", "422 rejected", "422 rejected", "422 rejected");
    }

    @Test
    void theRevisionIsTheEtag() {
        String session = served.session();
        String first = header(served.get(session), "ETag");
        assertThat(served.get(session, "If-None-Match", first).statusCode()).isEqualTo(304);

        String edit = "{\"name\":\"n\",\"pinned\":true,\"archived\":true,\"settings\":{\"model\":\"m\"}}";
        JsonObject edited = json(served.call("PATCH", session, edit, "If-Match", "W/" + first));
        var stale = served.call("DELETE", session, "", "If-Match", first);

        assertThat(edited.toString()).contains("\"name\":\"n\"", "\"pinned\":true", "archivedAt", "\"model\":\"m\"");
        assertThat(problem(stale)).isEqualTo("409 revision_conflict");
        assertThat(json(stale).integer("actualRevision")).isEqualTo(edited.integer("revision"));
        assertThat(problem(served.call("DELETE", session, "", "If-Match", "soon")))
                .isEqualTo("400 invalid_request");
        assertThat(served.call("DELETE", session, "").statusCode()).isEqualTo(204);
        assertThat(problem(served.get(session))).isEqualTo("404 session_not_found");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    GET   | If-None-Match | "a,b", W/TAG | 304
                    GET   | If-None-Match | *            | 304
                    GET   | If-None-Match | "0", "x"     | 200
                    GET   | If-Match      | "0"          | 409
                    PATCH | If-Match      | "0",, TAG    | 200
                    PATCH | If-Match      | *            | 200
                    PATCH | If-Match      | "0", "x"     | 409
                    PATCH | If-Match      | ,            | 400
                    PATCH | If-None-Match | *            | 409
                    PATCH | If-None-Match | "0"          | 200
                    """)
    void conditionsTakeListsWeakTagsAndTheStar(String method, String header, String tags, int status) {
        String session = served.session();
        String tag = header(served.get(session), "ETag");

        var answer = served.call(method, session, "", header, tags.replace("TAG", tag));

        assertThat(answer.statusCode()).isEqualTo(status);
        assertThat(header(served.get(session), "ETag").equals(tag)).isEqualTo(method.equals("GET") || status != 200);
    }

    @Test
    void a304HasNoLengthAndAllowNamesHead() throws IOException {
        String session = served.session();
        try (var connection = new RawConnection(served)) {
            String token = "Authorization: Bearer " + Served.TOKEN;

            assertThat(connection.ask("GET " + session, token, "If-None-Match: \"0\"", "If-None-Match: *"))
                    .contains("304 Not Modified", "ETag")
                    .doesNotContain("Content-Length", "Transfer-Encoding");
            assertThat(connection.ask("PUT " + session, token)).contains("Allow: DELETE, GET, HEAD, PATCH");
        }
    }

    @Test
    void theLatestTurnsCanBeAskedForAloneAndPagedBackwards() {
        String session = served.session();
        List.of("one", "two", "three").forEach(prompt -> served.finish(session, prompt));

        JsonObject latest = json(served.get(session + "?turns=2"));
        String oldest = Conversation.fromJson(latest).turns().get(0).id();
        JsonObject rest = json(served.get(session + "?turns=2&before=" + oldest));

        assertThat(Conversation.fromJson(latest).messages())
                .map(ChatMessage::text)
                .containsExactly("two", "Hello", "three", "Hello");
        assertThat(Conversation.fromJson(latest).history()).isEmpty();
        assertThat(Conversation.fromJson(rest).messages())
                .map(ChatMessage::text)
                .containsExactly("one", "Hello");
        assertThat(List.of(latest, rest))
                .map(part -> part.integer("earlierTurns"))
                .containsExactly(1L, 0L);
        assertThat(List.of("turns=-1", "before=" + oldest, "turns=1&before=none"))
                .map(query -> problem(served.get(session + "?" + query)))
                .containsExactly("400 invalid_request", "400 invalid_request", "400 invalid_cursor");
    }

    @Test
    void aLongSessionArrivesWholeAndIsRenamedWithoutBeingRead() {
        var store = new MemoryStore();
        var scope = new Scope("acme");
        var wholeReads = new AtomicInteger();
        SessionRepository counted = (SessionRepository) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {SessionRepository.class}, (self, method, arguments) -> {
                    wholeReads.addAndGet(method.getName().equals("read") ? 1 : 0);
                    return method.invoke(store.sessions(scope), arguments);
                });
        try (var writer = new Served(store, options -> options);
                var reader = new Served(
                        Store.builder().sessions(any -> counted).rest(store).build(), options -> options)) {
            ScopedEngine engine = writer.engine.scope(scope);
            String id = engine.sessions().create("long").id();
            IntStream.range(0, 260).forEach(i -> engine.turns().submit(id, "é\"🙂" + i));

            var renamed = reader.call("PATCH", "/v1/sessions/" + id + "?turns=0", "{\"name\":\"n\"}");

            assertThat(json(renamed).string("name")).isEqualTo("n");
            assertThat(wholeReads).hasValue(0);
            assertThat(json(reader.get("/v1/sessions/" + id)))
                    .isEqualTo(engine.sessions().require(id).toJson());
        }
    }

    @Test
    void listsInPagesWithFilters() {
        List.of("{\"workspaceId\":\"w\"}", "{\"workspaceId\":\"w\"}", "{}", "{\"oneOff\":true}")
                .forEach(body -> served.call("POST", "/v1/sessions", body));

        JsonObject first = json(served.get("/v1/sessions?limit=1&workspaceId=w"));
        JsonObject second = json(served.get("/v1/sessions?workspaceId=w&cursor=" + first.string("nextCursor")));

        assertThat(json(served.get("/v1/sessions")).array("entries").items()).hasSize(3);
        assertThat(json(served.get("/v1/sessions?archived=true"))
                        .array("entries")
                        .items())
                .isEmpty();
        assertThat(second.array("entries").items())
                .hasSize(1)
                .isNotEqualTo(first.array("entries").items());
        assertThat(List.of("cursor=nonsense", "limit=201", "limit=1&limit=2", "archived=maybe", "cursor=%FF"))
                .map(query -> problem(served.get("/v1/sessions?" + query)))
                .startsWith("400 invalid_cursor")
                .containsOnly("400 invalid_cursor", "400 invalid_request");
    }

    @Test
    void aBusySessionNamesItsRunAndQueuesOnRequest() {
        String session = served.session();
        assertThat(problem(served.call("POST", session + "/continue", ""))).isEqualTo("409 nothing_to_continue");
        String running = served.start(session, "slowly");

        var busy = served.call("POST", session + "/runs", "{\"prompt\":\"next\"}");
        String queued = location(served.call("POST", session + "/queue", "{\"prompt\":\"next\"}"));
        assertThat(json(served.get(session)).array("queue").items()).hasSize(1);
        var cancelled = served.call("POST", running.replace("/events", "/cancel"), "{\"reason\":\"enough\"}");

        assertThat(problem(busy)).isEqualTo("409 session_busy");
        assertThat(running).contains(json(busy).string("runId"));
        assertThat(json(cancelled).object("payload").string("reason")).isEqualTo("enough");
        assertThat(served.get(queued).body()).contains("run.completed");
        assertThat(served.call("POST", session + "/continue", "", "Accept", "text/event-stream")
                        .body())
                .contains("\"prompt\":\"next\"", "run.completed");
        assertThat(json(served.get(session)).array("turns").items()).hasSize(3);
        assertThat(json(served.call("POST", session + "/reset", ""))
                        .array("turns")
                        .items())
                .isEmpty();
    }

    @Test
    void theIdempotencyKeyHeaderIsARequestId() {
        String runs = served.session() + "/runs";

        String first = location(served.call("POST", runs, "{\"prompt\":\"hi\"}", "Idempotency-Key", "k"));

        assertThat(location(served.call("POST", runs, "{\"prompt\":\"hi\",\"requestId\":\"k\"}")))
                .isEqualTo(first);
        assertThat(problem(
                        served.call("POST", runs, "{\"prompt\":\"hi\",\"requestId\":\"k\"}", "Idempotency-Key", "j")))
                .isEqualTo("400 invalid_request");
    }
}
