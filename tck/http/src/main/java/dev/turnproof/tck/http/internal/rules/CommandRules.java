package dev.turnproof.tck.http.internal.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;
import dev.turnproof.tck.http.internal.probe.Response;
import dev.turnproof.tck.http.internal.probe.Run;
import dev.turnproof.tck.http.internal.probe.WireCaller;
import dev.turnproof.tck.http.internal.probe.WireChat;
import dev.turnproof.tck.http.internal.probe.WireEvents;
import dev.turnproof.tck.http.internal.probe.WireProbe;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** Commands that are stale, repeated or simultaneous. */
public interface CommandRules extends Contract {

    @Tag("revision")
    @Rule(
            id = "REV-401",
            text = "An edit, reset or delete with a stale If-Match gets 409 or 412 and changes nothing.",
            cause = "If-Match is ignored, or checked only on some routes",
            phase = Phase.RUNTIME)
    default void staleEtagIsRefused(WireProbe probe) {
        WireChat chat = probe.finished("Hello").chat();
        WireCaller holder =
                probe.owner().with("If-Match", probe.owner().get(chat.path()).header("ETag"));
        holder.call("PATCH", chat.path(), "{\"name\":\"newer\"}").expectSuccess();

        holder.call("PATCH", chat.path(), "{\"name\":\"stale\"}").expectStale();
        holder.call("POST", chat.path() + "/reset", "").expectStale();
        holder.call("DELETE", chat.path(), "").expectStale();

        assertThat(chat.read().name()).as("the session's name").isEqualTo("newer");
        chat.expectTurns(1);
    }

    @Tag("revision")
    @Rule(
            id = "REV-402",
            text = "Of simultaneous edits with one ETag, exactly one succeeds.",
            cause = "the revision is checked in the route, and the write after it is unconditional",
            phase = Phase.RACE)
    default void oneOfSimultaneousEditsWins(WireProbe probe) {
        WireChat chat = probe.newChat();
        for (int round = 0; round < rounds(probe); round++) {
            WireCaller holder = probe.owner()
                    .with("If-Match", probe.owner().get(chat.path()).header("ETag"));
            String prefix = "edit " + round + ".";

            List<Response> edits =
                    together(probe, i -> holder.call("PATCH", chat.path(), JsonObject.EMPTY.with("name", prefix + i)));

            assertThat(accepted(edits, Response::expectStale, "name"))
                    .as("the edits that succeeded")
                    .containsExactly(chat.read().name());
        }
    }

    @Tag("revision")
    @Rule(
            id = "REV-403",
            text = "Simultaneous sends with one request id all name one run, which calls the model once.",
            cause = "a request id that is looked up and recorded in separate steps",
            phase = Phase.RACE)
    default void duplicateSendsAreOneRun(WireProbe probe) {
        for (int round = 0; round < rounds(probe); round++) {
            WireChat chat = probe.newChat();
            String prompt = probe.prompt();
            JsonObject body = WireChat.prompt(prompt)
                    .with("requestId", probe.trial().subject().uniqueName());

            List<Run> runs = together(probe, i -> chat.trySend(body)).stream()
                    .map(chat::runIn)
                    .toList();

            assertThat(runs.stream().map(Run::ref).distinct())
                    .as("the runs that were named")
                    .hasSize(1);
            runs.get(0).ended();
            chat.expectTurns(1);
            probe.script().expectModelCalls(prompt, 1);
        }
    }

    @Tag("revision")
    @Rule(
            id = "REV-404",
            text = "A request id that comes again with another body gets 409, and with the same body its first run.",
            cause = "a request id that is remembered without its body, or only while its run is active",
            phase = Phase.RUNTIME)
    default void requestIdIsBoundToItsBody(WireProbe probe) {
        WireChat chat = probe.newChat();
        JsonObject body = WireChat.prompt("first")
                .with("requestId", probe.trial().subject().uniqueName());
        Run run = chat.runIn(chat.trySend(body));
        run.ended();

        chat.trySend(body.with("prompt", "second")).expectRefusal("409 request_conflict");

        assertThat(chat.runIn(chat.trySend(body)).ref())
                .as("the repeated send's run")
                .isEqualTo(run.ref());
        chat.expectTurns(1);
    }

    @Tag("revision")
    @Rule(
            id = "REV-405",
            text = "Of simultaneous different answers to one question, exactly one is accepted.",
            cause = "a parked run that is not claimed before it is continued",
            phase = Phase.RACE)
    default void oneOfSimultaneousAnswersWins(WireProbe probe) {
        for (int round = 0; round < rounds(probe); round++) {
            Run parked = probe.asking();
            JsonObject body = parked.answerBody("");

            List<Response> answers = together(
                    probe,
                    i -> probe.owner()
                            .call(
                                    "POST",
                                    parked.path() + "/answer",
                                    body.with("answer", Answer.of("option " + i).toJson())));

            List<String> runIds = accepted(answers, lost -> lost.expectRefusal("409 not_waiting"), "runId");
            assertThat(runIds).as("the answers that were accepted").hasSize(1);
            WireEvents.expectEnding(
                    "A reader of pages", parked.chat().run(runIds.get(0)).ended(), "run.completed");
        }
    }

    private static int rounds(WireProbe probe) {
        return probe.trial().effort().pick(1, 3, 30);
    }

    private static List<Response> together(WireProbe probe, IntFunction<Response> call) {
        return probe.timing()
                .together(IntStream.range(0, 4)
                        .<Supplier<Response>>mapToObj(i -> () -> call.apply(i))
                        .toList());
    }

    /** A field of each success. Every other answer must be that refusal. */
    private static List<String> accepted(List<Response> responses, Consumer<Response> refusal, String field) {
        responses.stream().filter(response -> !response.succeeded()).forEach(refusal);
        return responses.stream()
                .filter(Response::succeeded)
                .map(won -> won.as(json -> json.string(field)))
                .toList();
    }
}
