package dev.turnproof.api.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventBatchTest {
    @Test
    void eventPastTheLimitReachesNoStore() {
        String fitting = "é".repeat((Limits.RECORD_BYTES - "{\"seq\":1,\"v\":\"\"}".length()) / 2);

        assertThat(batchOf(fitting).events().get(0).toBytes().length).isEqualTo(Limits.RECORD_BYTES);
        assertThatThrownBy(() -> batchOf(fitting + "x"))
                .isInstanceOf(RejectedException.class)
                .hasMessage("the event has 16777217 bytes; the limit is 16777216");
    }

    private static EventBatch batchOf(String text) {
        return new EventBatch(
                List.of(new StoredEvent(JsonObject.EMPTY.with("seq", 1).with("v", text))), false);
    }
}
