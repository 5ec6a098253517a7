package dev.turnproof.engine.demo;

import static dev.turnproof.api.run.Outcome.COMPLETED;
import static dev.turnproof.api.run.Outcome.FAILED;
import static dev.turnproof.api.run.Outcome.INCOMPLETE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Interaction;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.TurnResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DemoTest {
    private final Engine engine =
            Demo.builder(Duration.ZERO).store(new MemoryStore()).build();
    private final ScopedEngine demo = engine.scope(new Scope("demo"));
    private final String session = demo.sessions().create("Demo").id();

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void eachSuggestedPromptShowsWhatItNames() {
        var results = new ArrayList<TurnResult>();
        for (String prompt : Demo.PROMPTS) {
            TurnResult result = demo.turns().submit(session, prompt);
            if (result.pending() != null) {
                boolean question = result.pending().kind() == Interaction.Kind.QUESTION;
                result = demo.turns().answer(result.reply(question ? Answer.of("The coast") : Answer.APPROVE));
            }
            results.add(result);
        }

        assertThat(results)
                .extracting(TurnResult::outcome)
                .containsExactly(COMPLETED, COMPLETED, COMPLETED, COMPLETED, FAILED, INCOMPLETE, COMPLETED);
        ActiveTurn search = results.get(1).view();
        assertThat(List.of(search.citations(), search.knowledgeGaps(), search.redFlags(), search.artifacts()))
                .allSatisfy(reported -> assertThat(reported).hasSize(1));
        assertThat(results.get(2).text()).contains("Pretended to send");
        assertThat(results.get(3).text()).endsWith("The coast");
        assertThat(results.get(6).session().archives()).hasSize(1);
    }

    @Test
    void anyOtherPromptLearnsThatTheModelIsScripted() {
        assertThat(demo.turns().submit(session, "Hello").text()).contains("scripted", Demo.PROMPTS.get(0));
    }
}
