package dev.turnproof.engine.model.openai;

import static dev.turnproof.engine.model.openai.Provider.finish;
import static dev.turnproof.engine.model.openai.Provider.status;
import static dev.turnproof.engine.model.openai.Provider.stream;
import static dev.turnproof.engine.model.openai.Provider.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelRequest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlternationTest {
    private static final ToolCall CALL = new ToolCall("c1", "add", "{}");
    private static final ModelRequest WITH_GAPS = ModelRequest.of(
            "m",
            List.of(
                    Message.user("failed"),
                    Message.user("denied"),
                    Message.assistant("", List.of(CALL)),
                    Message.toolResult(CALL, "no"),
                    Message.user("answered"),
                    Message.assistant("yes"),
                    Message.user("last")));

    @ParameterizedTest
    @CsvSource({
        "400,conversation roles must alternate user/assistant",
        "500,Jinja Exception: roles must alternate",
        "400,Unexpected role user after role tool"
    })
    void providerThatRefusesTheOrderGetsAReplyAfterEachTurnThatHadNone(int status, String message) {
        var provider = new Provider(
                status(status, "{'error':{'message':'" + message + "'}}"), stream(text("ok"), finish("stop")));

        assertThat(provider.generate(WITH_GAPS).message().text()).isEqualTo("ok");
        assertThat(sent(provider))
                .containsExactly(
                        "user failed",
                        "assistant (no reply)",
                        "user denied",
                        "assistant ",
                        "tool no",
                        "assistant (no reply)",
                        "user answered",
                        "assistant yes",
                        "user last");
    }

    @Test
    void anyOtherProviderSeesWhatWasSaved() {
        var provider = new Provider(status(503, "{}"), stream(text("ok"), finish("stop")));

        provider.generate(WITH_GAPS);

        assertThat(sent(provider)).hasSameSizeAs(WITH_GAPS.messages());
    }

    @Test
    void secondRefusalIsFinal() {
        var provider = new Provider(status(400, "{'error':{'message':'roles must alternate'}}"));

        assertThat(provider.failure(WITH_GAPS).failure()).isEqualTo(ModelFailure.REQUEST);
        assertThat(provider.requests()).hasSize(2);
    }

    private static List<String> sent(Provider provider) {
        return provider.sentMessages().mapObjects(message -> message.string("role") + " " + message.string("content"));
    }
}
