package dev.turnproof.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.conversation.OpenTurn;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.error.EngineException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueueTest extends Rig {

    @Test
    void cancelledPromptHasLeftTheQueueBeforeItsEventIsWritten() {
        ScopedEngine reader = start(builder());
        TurnResult waiting = reader.turns().submit(ID, "call ask_user");
        RunRef unwanted = reader.runs().enqueue(Send.of(ID, "unwanted"));
        RunRef wanted = reader.runs().enqueue(Send.of(ID, "wanted"));
        var queuesSeen = new ArrayList<List<String>>();
        ScopedEngine canceller = start(builder().store(Tap.on(store, (call, arguments) -> {
            if (call.equals("events.append")) {
                queuesSeen.add(reader.sessions().require(ID).queue().stream()
                        .map(OpenTurn::prompt)
                        .toList());
            }
        })));

        assertThat(canceller.runs().cancel(unwanted, "no").payload()).isEqualTo(new Payload.RunCancelled("no"));

        assertThat(queuesSeen).containsExactly(List.of("wanted"));
        assertThat(reader.turns().await(unwanted).outcome()).isEqualTo(Outcome.CANCELLED);
        reader.runs().answer(waiting.reply(Answer.of("yes")));
        assertThat(reader.turns().await(wanted).session().turns())
                .extracting(Turn::outcome)
                .containsExactly(Outcome.COMPLETED, Outcome.CANCELLED, Outcome.COMPLETED);
    }

    @Test
    void cancelMakesRoomInTheQueueButNotWithoutEnd() {
        ScopedEngine engine = start(builder());
        engine.turns().submit(ID, "call ask_user");
        Send largest = Send.of(ID, "x".repeat(Limits.MESSAGE_BYTES));

        engine.runs().cancel(engine.runs().enqueue(largest));
        engine.runs().cancel(engine.runs().enqueue(largest));

        assertThat(refusal(() -> engine.runs().enqueue(largest)).code()).isEqualTo(EngineException.Code.QUEUE_FULL);
    }
}
