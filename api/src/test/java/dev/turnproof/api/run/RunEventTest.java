package dev.turnproof.api.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunEventTest {
    private static final JsonObject DELTA =
            Story.event("r", 2, new Payload.MessageDelta("x")).toJson();

    @Test
    void everyTypeSurvivesItsJson() {
        var events = new ArrayList<>(Story.ALL);
        events.addAll(Story.run(
                "r3",
                new Payload.RunCompleted(),
                new Payload.RunCancelled("why"),
                new Payload.InteractionAnswered("q", Answer.DENY)));
        var page = new RunPage(events, 3, true);

        assertThat(RunPage.fromJson(JsonObject.parse(page.toJson().toString()))).isEqualTo(page);
    }

    @Test
    void eachMissingOrMistypedFieldIsNamed() {
        for (String field : DELTA.fields().keySet()) {
            assertThatThrownBy(() -> RunEvent.fromJson(DELTA.without(field)))
                    .isInstanceOf(JsonException.class)
                    .hasMessageContaining(field);
            assertThatThrownBy(() -> RunEvent.fromJson(DELTA.with(field, true)))
                    .isInstanceOf(JsonException.class)
                    .hasMessageContaining(field);
        }
    }

    @Test
    void impossibleValuesAreRefused() {
        for (JsonObject bad : List.of(
                DELTA.with("seq", 0),
                DELTA.with("version", 2),
                DELTA.with("runId", ""),
                DELTA.with("payload", JsonObject.EMPTY))) {
            assertThatThrownBy(() -> RunEvent.fromJson(bad)).isInstanceOf(JsonException.class);
        }
    }

    @Test
    void failedRunNeverReadsAsSuccess() {
        JsonObject payload =
                JsonObject.parse("{\"outcome\":\"completed\",\"failure\":{\"code\":\"new_code\",\"message\":\"m\"}}");

        assertThat(RunEvent.fromJson(DELTA.with("type", "run.failed").with("payload", payload))
                        .payload())
                .isEqualTo(new Payload.RunFailed(Outcome.FAILED, new Failure(FailureCode.UNKNOWN, "m")));
    }
}
