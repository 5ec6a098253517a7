package dev.turnproof.server;

import static dev.turnproof.server.Served.frames;
import static dev.turnproof.server.Served.json;
import static dev.turnproof.server.Served.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.json.JsonObject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AgUiTest {

    private static final String APPROVE = "\"status\":\"resolved\",\"payload\":{\"approved\":true}";
    private static final String ABANDON = "\"status\":\"cancelled\"";

    @AutoClose
    private final Served served = new Served();

    @Test
    void aRunIdMakesARunSafeToRepeat() {
        List<JsonObject> first = run(input("r1", "hi", ""));

        assertThat(first)
                .map(event -> event.string("type"))
                .containsExactly(
                        "RUN_STARTED",
                        "TEXT_MESSAGE_START",
                        "TEXT_MESSAGE_CONTENT",
                        "TEXT_MESSAGE_END",
                        "RUN_FINISHED");
        assertThat(run(input("r1", "hi", ""))).isEqualTo(first);
        assertThat(ending(input("r1", "other", ""))).isEqualTo("request_conflict");
        assertThat(outcomes()).containsExactly("completed");
    }

    @Test
    void anInterruptBlocksNewInputAndIsAnsweredOnceAndOnlyByItsTenant() {
        String interrupt = interruptOf("pay");

        assertThat(last(run(input("r2", "hi", ""))).string("message")).contains(interrupt);
        assertThat(last(frames(served.call(
                                "POST", "/ag-ui", resume(interrupt, APPROVE), "Authorization", "Bearer other-token")))
                        .string("code"))
                .isEqualTo("session_not_found");
        assertThat(List.of("{}", "\"yes\"", "{\"approved\":\"false\"}", "{\"approved\":true,\"editedArgs\":{}}"))
                .map(payload -> ending(resume(interrupt, "\"status\":\"resolved\",\"payload\":" + payload)))
                .containsOnly("rejected");
        assertThat(served.payments).hasValue(0);

        assertThat(List.of(APPROVE, APPROVE, APPROVE.replace("true", "false"), ABANDON))
                .map(entry -> ending(resume(interrupt, entry)))
                .containsExactly("success", "success", "request_conflict", "not_waiting");
        assertThat(served.payments).hasValue(1);
    }

    @Test
    void anAbandonedInterruptCancelsItsTurnAndMayBringANewPrompt() {
        String interrupt = interruptOf("pay");

        assertThat(ending(resume(interrupt, ABANDON))).isEqualTo("cancelled");
        assertThat(ending(input("r3", "hi", entry(interrupt, ABANDON)))).isEqualTo("success");
        assertThat(outcomes()).containsExactly("cancelled", "completed");
        assertThat(served.payments).hasValue(0);
    }

    @Test
    void leavingCancelsTheRunAndTheNextOneWaitsForThat() throws IOException {
        String body = input("r1", "slowly", "");
        try (var connection = new RawConnection(served)) {
            connection.write("POST /ag-ui HTTP/1.1\r\nHost: here\r\nAuthorization: Bearer " + Served.TOKEN
                    + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body);
            Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> served.server.openStreams() == 1);
        }

        assertThat(ending(input("r2", "hi", ""))).isEqualTo("success");
        assertThat(outcomes()).containsExactly("cancelled", "completed");
    }

    @Test
    void takesALongThreadAndRefusesWhatItCannotRun() {
        String earlier = "{\"id\":\"m\",\"role\":\"assistant\",\"content\":\"x\"},".repeat(10_000);
        String image = "[{\"type\":\"image\"}]";

        assertThat(ending(input("r1", "hi", "").replace("\"messages\":[", "\"messages\":[" + earlier)))
                .isEqualTo("success");
        assertThat(ending(input("r2", "hi", "").replace("\"hi\"", image))).isEqualTo("rejected");
        assertThat(ending(input("r3", "hi", "").replace("user", "assistant"))).isEqualTo("rejected");
        assertThat(ending(resume("unknown", APPROVE))).isEqualTo("not_waiting");
        assertThat(problem(served.call("POST", "/ag-ui", "{}"))).isEqualTo("400 invalid_request");
        assertThat(problem(served.call("POST", "/ag-ui", "{}", "Authorization", "Bearer no")))
                .isEqualTo("401 unauthorized");
    }

    private String interruptOf(String prompt) {
        return last(run(input("r1", prompt, "")))
                .object("outcome")
                .array("interrupts")
                .items()
                .get(0)
                .asObject()
                .string("id");
    }

    private static String resume(String interruptId, String rest) {
        return input(UUID.randomUUID().toString(), "pay", entry(interruptId, rest));
    }

    private static String entry(String interruptId, String rest) {
        return "{\"interruptId\":\"" + interruptId + "\"," + rest + "}";
    }

    private static String input(String runId, String prompt, String resume) {
        return """
                {"threadId":"t","runId":"%s","messages":[{"id":"m","role":"user","content":"%s"}],"resume":[%s]}""".formatted(runId, prompt, resume);
    }

    private List<JsonObject> run(String input) {
        return frames(served.call("POST", "/ag-ui", input));
    }

    /** The outcome, or the code of the error. */
    private String ending(String input) {
        JsonObject last = last(run(input));
        return last.has("outcome") ? last.object("outcome").string("type") : last.string("code");
    }

    private static JsonObject last(List<JsonObject> events) {
        return events.get(events.size() - 1);
    }

    private List<String> outcomes() {
        return json(served.get("/v1/sessions/t")).array("turns").mapObjects(turn -> turn.string("outcome"));
    }
}
