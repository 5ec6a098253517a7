package dev.turnproof.api.run;

import dev.turnproof.api.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One turn in two runs, with an event of nearly every type. */
final class Story {
    static final Interaction QUESTION =
            new Interaction("q", Interaction.Kind.QUESTION, "c1", "Which?", List.of("a", "b"));

    static final List<RunEvent> FIRST = run(
            "r1",
            new Payload.RunStarted("r1", "hello"),
            new Payload.CompactionStarted(900),
            new Payload.CompactionFailed(FailureCode.TRANSPORT.failure()),
            new Payload.CompactionCompleted("archive", 4, 100),
            new Payload.MessageDelta("Let me "),
            new Payload.Unknown("weather.changed", JsonObject.EMPTY.with("to", "rain")),
            new Payload.MessageDelta("ask."),
            new Payload.MessageCompleted("Let me ask."),
            new Payload.ToolCalled("c1", "ask_user", "{not json"),
            new Payload.ToolCalled("c2", "search", "{}"),
            new Payload.InteractionRequired(QUESTION),
            new Payload.RunInterrupted("q"),
            new Payload.InteractionAnswered("q", Answer.of("a")),
            new Payload.RunContinued("r2"));

    static final List<RunEvent> SECOND = run(
            "r2",
            new Payload.RunResumed("r1", "r1"),
            new Payload.ToolResult("c1", ToolStatus.OK, "a"),
            new Payload.ToolStarted("c2"),
            new Payload.Citation("k", "Old title", null),
            new Payload.Citation("k", "New title", "https://example.org"),
            new Payload.KnowledgeGap("No data for 2020."),
            new Payload.RedFlag("high", "See a doctor."),
            new Payload.ArtifactCreated("file", "a.txt", "text/plain", 3),
            new Payload.ToolResult("c2", ToolStatus.OK, "found"),
            new Payload.MessageDelta("Cut"),
            Payload.RunFailed.of(FailureCode.TOKEN_LIMIT));

    static final List<RunEvent> ALL =
            Stream.concat(FIRST.stream(), SECOND.stream()).toList();

    private Story() {}

    static List<RunEvent> run(String runId, Payload... payloads) {
        return IntStream.range(0, payloads.length)
                .mapToObj(i -> event(runId, i + 1, payloads[i]))
                .toList();
    }

    static RunEvent event(String runId, long seq, Payload payload) {
        return new RunEvent("s", runId, seq, Instant.ofEpochMilli(seq), payload);
    }
}
