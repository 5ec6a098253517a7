package dev.turnproof.server;

import static dev.turnproof.server.Served.header;
import static dev.turnproof.server.Served.json;
import static dev.turnproof.server.Served.location;
import static dev.turnproof.server.Served.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
