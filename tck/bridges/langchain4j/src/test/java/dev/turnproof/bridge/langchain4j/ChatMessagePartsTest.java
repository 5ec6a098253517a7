package dev.turnproof.bridge.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.data.message.ChatMessageType;
import dev.langchain4j.data.message.ContentType;
import org.junit.jupiter.api.Test;

/** Fails when a new version of the framework has a field that the bridge does not try. */
class ChatMessagePartsTest {
    @Test
    void everyFieldIsTried() {
        assertThat(ChatMessages.MODEL.untriedFields()).isEmpty();
    }

    @Test
    void everyKindIsTried() {
        assertThat(ChatMessageType.values())
                .extracting(Enum::name)
                .containsExactlyInAnyOrder("SYSTEM", "USER", "AI", "TOOL_EXECUTION_RESULT", "CUSTOM");
        assertThat(ContentType.values())
                .extracting(Enum::name)
                .containsExactlyInAnyOrder("TEXT", "IMAGE", "AUDIO", "VIDEO", "PDF");
    }
}
