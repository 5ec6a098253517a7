package dev.turnproof.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The engine believes in a window of 128,000 tokens, and the model's is far smaller. */
@ExtendWith(ExpectedWarnings.class)
class OverflowTest extends Rig {

    private final AtomicInteger windowChars = new AtomicInteger(8_000);
    private final AtomicInteger calls = new AtomicInteger();

    @ParameterizedTest
    @CsvSource({"x,8100", "x,40000", "x,4000000", "好,9000", "好,1000000"})
    void shortPromptWorksAfterOneThatDoesNotFit(String letter, int length) {
        ScopedEngine engine = engine(() -> ModelReply.text("the gist"));
        engine.turns().submit(ID, "My name is Ada.");
        String huge = letter.repeat(length);
        assertThat(engine.turns().submit(ID, huge).failure()).isEqualTo(FailureCode.CONTEXT_WINDOW.failure());
        calls.set(0);

        TurnResult next = engine.turns().submit(ID, "Hello");

        assertThat(next.succeeded()).isTrue();
        assertThat(calls.get()).isLessThan(12);
        Conversation session = next.session();
        String archive = session.archives().get(session.archives().size() - 1).id();
        assertThat(engine.artifacts().readArchive(ID, archive).orElseThrow().contains(Message.user(huge)))
                .isTrue();
        assertThat(session.messages()).hasSize(5);
    }

    @Test
    void longHistoryMovesToASmallModel() {
        ScopedEngine engine = engine(() -> ModelReply.text("the gist"));
        windowChars.set(Integer.MAX_VALUE);
        for (int i = 0; i < 300; i++) {
            engine.turns().submit(ID, "x".repeat(200));
        }
        windowChars.set(3_000);

        assertThat(engine.turns().submit(ID, "Hello").succeeded()).isTrue();
    }

    @Test
    void summaryThatIsAlwaysCutOffDoesNotEndTheSession() {
        ScopedEngine engine =
                engine(() -> new ModelReply(Message.assistant("and ".repeat(5_000)), FinishReason.LENGTH, null));
        engine.turns().submit(ID, "x".repeat(40_000));

        assertThat(engine.turns().submit(ID, "Hello").succeeded()).isTrue();
    }

    @Test
    void summaryThatDoesNotFitIsSummarizedAgain() {
        var summaries = new AtomicInteger();
        ScopedEngine engine =
                engine(() -> ModelReply.text(summaries.getAndIncrement() == 0 ? "s".repeat(9_000) : "the gist"));
        engine.turns().submit(ID, "x".repeat(40_000));
        assertThat(engine.turns().submit(ID, "Hello").succeeded()).isFalse();

        assertThat(engine.turns().submit(ID, "Hello").succeeded()).isTrue();
    }

    @Test
    void providerThatRefusesEverySizeIsAskedOnlyAFewTimes() {
        ScopedEngine engine = engine(() -> ModelReply.text("unused"));
        windowChars.set(0);
        engine.turns().submit(ID, "x".repeat(40_000));
        calls.set(0);

        TurnResult next = engine.turns().submit(ID, "Hello");

        assertThat(next.failure()).isEqualTo(FailureCode.CONTEXT_WINDOW.failure());
        assertThat(next.session().history()).hasSize(2);
        assertThat(calls.get()).isLessThan(12);
    }

    private ScopedEngine engine(Supplier<ModelReply> summary) {
        Model small = (request, deltas, cancellation) -> {
            calls.incrementAndGet();
            if (request.messages().stream()
                            .mapToInt(message -> message.text().length())
                            .sum()
                    > windowChars.get()) {
                throw new ModelException(ModelFailure.CONTEXT_WINDOW, "too long");
            }
            return request.purpose() == ModelRequest.Purpose.SUMMARY ? summary.get() : ModelReply.text("ok");
        };
        return start(Engine.builder(small).store(store));
    }
}
