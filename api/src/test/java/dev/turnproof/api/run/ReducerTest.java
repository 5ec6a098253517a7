package dev.turnproof.api.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReducerTest {
    private static final ActiveTurn WHOLE = Reducer.replay(ActiveTurn.EMPTY, Story.ALL);

    @Test
    void projectsATurnAcrossItsRuns() {
        assertThat(WHOLE.status()).isEqualTo(TurnStatus.INCOMPLETE);
        assertThat(WHOLE.replies()).containsExactly("Let me ask.", "Cut");
        assertThat(WHOLE.toolCalls()).extracting(ToolUse::output).containsExactly("a", "found");
        assertThat(WHOLE.citations()).extracting(Payload.Citation::title).containsExactly("New title");
        assertThat(List.of(
                        WHOLE.knowledgeGaps().size(),
                        WHOLE.redFlags().size(),
                        WHOLE.artifacts().size()))
                .containsOnly(1);
        assertThat(WHOLE.pending()).isNull();
        assertThat(WHOLE.cursors()).isEqualTo(Map.of("r1", 14L, "r2", 11L));
    }

    @Test
    void declaresEachEffectOnceHoweverOftenEventsCome() {
        var effects = new ArrayList<Effect>();
        ActiveTurn state = ActiveTurn.EMPTY;
        for (RunEvent event : Stream.concat(Story.ALL.stream().flatMap(e -> Stream.of(e, e)), Story.ALL.stream())
                .toList()) {
            Reducer.Step step = Reducer.reduce(state, event);
            effects.addAll(step.effects());
            state = step.state();
        }

        assertThat(effects)
                .containsExactly(
                        new Effect.Ask(Story.QUESTION), new Effect.Follow("r2"), new Effect.RefreshSession("s"));
    }

    @Test
    void gapIsReportedAndNothingIsSkipped() {
        ActiveTurn five = Reducer.replay(ActiveTurn.EMPTY, Story.FIRST.subList(0, 5));
        var gap = new Reducer.Step(five, List.of(new Effect.Gap("r1", 5)));

        assertThat(Reducer.reduce(five, Story.FIRST.get(6))).isEqualTo(gap);
        assertThat(Reducer.reduce(five, Story.SECOND.get(0))).isEqualTo(gap);
    }

    @Test
    void lateEventReopensNoRun() {
        for (RunEvent late : List.of(
                Story.event("r1", 15, new Payload.MessageDelta("late")),
                Story.event("r2", 12, new Payload.RunCompleted()))) {
            assertThat(Reducer.reduce(WHOLE, late)).isEqualTo(new Reducer.Step(WHOLE, List.of()));
        }
    }

    @Test
    void nextTurnStartsAFreshViewThatOldEventsLeaveAlone() {
        ActiveTurn next = Reducer.replay(
                WHOLE, Story.run("r3", new Payload.RunStarted("r3", "again"), new Payload.MessageDelta("new")));

        assertThat(next.text()).isEqualTo("new");
        assertThat(Reducer.replay(next, Story.ALL)).isEqualTo(next);
    }

    @Test
    void anyOrderOfDeliveryGivesOneView() {
        for (int seed = 0; seed < 200; seed++) {
            var delivery = new ArrayList<>(Story.ALL);
            delivery.addAll(Story.ALL.subList(0, seed % Story.ALL.size()));
            Collections.shuffle(delivery, new Random(seed));
            ActiveTurn state = ActiveTurn.EMPTY;
            for (RunEvent event : delivery) {
                state = deliver(state, event);
            }
            assertThat(state).as("seed " + seed).isEqualTo(WHOLE);
        }
    }

    @Test
    void longReplyIsWhole() {
        ActiveTurn state = Reducer.reduce(ActiveTurn.EMPTY, Story.FIRST.get(0)).state();
        for (int seq = 2; seq < 100_002; seq++) {
            state = Reducer.reduce(state, Story.event("r1", seq, new Payload.MessageDelta("ab")))
                    .state();
        }

        assertThat(state.text()).isEqualTo("ab".repeat(100_000));
    }

    /** As a client would: on a gap, reads that run again. */
    private static ActiveTurn deliver(ActiveTurn before, RunEvent event) {
        Reducer.Step step = Reducer.reduce(before, event);
        ActiveTurn state = step.state();
        if (!step.effects().isEmpty() && step.effects().get(0) instanceof Effect.Gap gap) {
            for (RunEvent missed : Story.ALL) {
                if (missed.runId().equals(gap.runId()) && missed.seq() > gap.afterSeq()) {
                    state = deliver(state, missed);
                }
            }
            return Reducer.reduce(state, event).state();
        }
        return state;
    }
}
