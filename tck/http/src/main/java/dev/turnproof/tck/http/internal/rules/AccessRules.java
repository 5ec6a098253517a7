package dev.turnproof.tck.http.internal.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.client.internal.Paths;
import dev.turnproof.tck.http.internal.probe.Response;
import dev.turnproof.tck.http.internal.probe.Run;
import dev.turnproof.tck.http.internal.probe.WireCaller;
import dev.turnproof.tck.http.internal.probe.WireChat;
import dev.turnproof.tck.http.internal.probe.WireEvents;
import dev.turnproof.tck.http.internal.probe.WireProbe;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Who may use a session. */
public interface AccessRules extends Contract {

    @Tag("scope")
    @Rule(
            id = "SCOPE-401",
            text = "Without a valid token, every route answers 401 and changes nothing.",
            cause = "a route that is registered outside the authenticator, often the one for EventSource",
            phase = Phase.RUNTIME)
    default void everyRouteNeedsAToken(WireProbe probe) {
        Run parked = probe.asking();

        for (WireCaller caller : List.of(
                probe.anonymous("no token"),
                probe.anonymous("bad token").with("Authorization", "Bearer not-a-token"))) {
            caller.get(Paths.SESSIONS).expectRefusal("401 unauthorized");
            expectEveryRouteRefuses(parked, caller, "401 unauthorized");
        }
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-402",
            text = "With another scope's token, every route answers as for a missing session and changes nothing.",
            cause = "a route that checks the token but looks the session or run up by its id alone",
            phase = Phase.RUNTIME)
    default void everyRouteKeepsToItsScope(WireProbe probe) {
        Run parked = probe.asking();

        expectEveryRouteRefuses(parked, probe.stranger(), "404 session_not_found");

        assertThat(probe.stranger()
                        .get(Paths.SESSIONS)
                        .expectSuccess()
                        .body()
                        .contains(parked.chat().id()))
                .as("whether the stranger's list has the session")
                .isFalse();
    }

    private static void expectEveryRouteRefuses(Run parked, WireCaller caller, String refusal) {
        JsonObject answer = parked.answerBody("theirs");
        String session = parked.chat().path();
        String name = parked.chat().read().name();
        List<RunEvent> before = parked.stored();

        caller.tryStream(parked.events()).expectRefusal(refusal);
        caller.with("Last-Event-ID", 1).tryStream(parked.events()).expectRefusal(refusal);
        for (String path : List.of(session, parked.events(), session + "/artifacts", session + "/artifacts/a")) {
            caller.get(path).expectRefusal(refusal);
        }
        caller.call("PATCH", session, "{\"name\":\"theirs\"}").expectRefusal(refusal);
        caller.call("POST", session + "/runs", WireChat.prompt("theirs")).expectRefusal(refusal);
        caller.call("POST", session + "/queue", WireChat.prompt("theirs")).expectRefusal(refusal);
        caller.call("POST", parked.path() + "/answer", answer).expectRefusal(refusal);
        for (String path :
                List.of(session + "/tickets", session + "/continue", parked.path() + "/cancel", session + "/reset")) {
            caller.call("POST", path, "").expectRefusal(refusal);
        }
        caller.call("DELETE", session, "").expectRefusal(refusal);

        assertThat(parked.chat().read().name()).as("the session's name").isEqualTo(name);
        parked.chat().expectTurns(1);
        WireEvents.expectSame("The owner", parked.stored(), before);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-403",
            text = "A run cannot be reached through another scope's own session, even one with the same id.",
            cause = "a route that checks the session in the path, and then finds the run by its id alone",
            phase = Phase.RUNTIME)
    default void aRunBelongsToItsSession(WireProbe probe) {
        Run parked = probe.asking();
        JsonObject answer = parked.answerBody("theirs");
        List<RunEvent> before = parked.read().until("run.interrupted").events();
        WireCaller stranger = probe.stranger();

        Run borrowed = probe.newChat(
                        stranger, JsonObject.EMPTY.with("id", parked.chat().id()))
                .run(parked.ref().runId());

        stranger.tryStream(borrowed.events()).expectRefusal("404 run_not_found");
        stranger.get(borrowed.events()).expectRefusal("404 run_not_found");
        stranger.call("POST", borrowed.path() + "/answer", answer).expectRefusal("404 run_not_found");
        stranger.call("POST", borrowed.path() + "/cancel", "").expectRefusal("404 run_not_found");
        WireEvents.expectSame("The owner", parked.stored(), before);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-404",
            text = "A ticket reads the events of its session, and does nothing else.",
            cause = "a ticket that stands for the whole token",
            phase = Phase.RUNTIME)
    default void aTicketOnlyReadsItsSession(WireProbe probe) {
        Run run = probe.finished("Hello");
        Run other = probe.finished("Other");
        String ticket = "?ticket="
                + Paths.encode(probe.owner()
                        .call("POST", run.chat().path() + "/tickets", "")
                        .as(json -> json.string("ticket")));
        WireCaller holder = probe.anonymous("ticket");

        WireEvents.expectSame(
                "The ticket's holder", holder.stream(run.events() + ticket).untilTerminal(), run.stored());

        holder.tryStream(other.events() + ticket).expectRefusal("401 unauthorized");
        holder.call("POST", run.chat().path() + "/runs" + ticket, WireChat.prompt("theirs"))
                .expectRefusal("401 unauthorized");
        holder.call("DELETE", run.chat().path() + ticket, "").expectRefusal("401 unauthorized");
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-405",
            text = "A page of an unknown origin gets no permission to read or send.",
            cause = "a CORS filter that allows every origin",
            level = Level.SHOULD,
            phase = Phase.RUNTIME)
    default void noPermissionForUnknownOrigins(WireProbe probe) {
        WireChat chat = probe.newChat();
        String origin = "https://unknown.invalid";
        WireCaller preflight =
                probe.anonymous("browser").with("Origin", origin).with("Access-Control-Request-Method", "POST");

        for (Response response : List.of(
                preflight.call("OPTIONS", chat.path() + "/runs", ""),
                probe.owner().with("Origin", origin).get(chat.path()))) {
            assertThat(response.header("Access-Control-Allow-Origin"))
                    .as("Access-Control-Allow-Origin")
                    .isNotIn("*", origin);
        }
    }
}
