package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.runtime.TestTool;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Judges what turns do, and what their callers are told. */
final class TurnJudge {
    private static final String TOLD = "a turn's result";
    private static final String TOOLS = "a tool";
    private static final String MODEL = "a step of a turn";

    private final ConversationJudge judge;
    private final ConversationState state;
    private final HistoryJudge histories;

    TurnJudge(ConversationJudge judge, HistoryJudge histories) {
        this.judge = judge;
        this.histories = histories;
        state = judge.state;
    }

    void checkRequest(ModelStep exchange) {
        TurnRecord turn = exchange.turn;
        checkNoStrangerAnswered(turn);
        checkNotStopped(
                turn,
                exchange.step == 0 ? exchange : turn.exchanges.get(Math.max(0, turn.exchanges.size() - 2)),
                MODEL,
                "the model is called");
        List<ModelStep> earlier = turn.exchanges.subList(0, turn.exchanges.size() - 1);
        // A turn that lost a race may start again on the winner's history.
        boolean mayStartAgain =
                turn.isUncertain() || turn.rivals.stream().anyMatch(rival -> !rival.exchanges.isEmpty());
        if (!mayStartAgain
                && earlier.stream()
                        .anyMatch(other -> other.step == exchange.step && other.hasReply() && !other.isUnusable())) {
            throw new Breach(
                    Family.REVISION,
                    MismatchKind.RUN_TWICE,
                    MODEL,
                    "the model is called again for a step of " + turn + " that it has already answered");
        }
        if (earlier.isEmpty() && turn.ending != null && !turn.cancelAsked && !turn.doomed && !turn.isUncertain()) {
            throw new Breach(
                    Family.TERMINAL,
                    MismatchKind.WRONGLY_ACCEPTED,
                    MODEL,
                    turn + " runs although its caller was told " + describe(turn.ending));
        }
        TurnRecord first = turn.reuses;
        if (first != null && first.session.equals(turn.session) && first.isCompleted() && !first.doomed) {
            throw new Breach(
                    Family.REVISION,
                    MismatchKind.RUN_TWICE,
                    MODEL,
                    "one request id has run both " + first + " and " + turn);
        }
        histories.checkRequest(exchange);
        if (turn.rivals.stream()
                .anyMatch(rival ->
                        rival.replaced && !rival.cancelAsked && !rival.doomed && rival.leg.answers.isEmpty())) {
            judge.saw(DesignChoice.REPLACES_OPEN_TURN);
        }
    }

    void checkRun(ModelStep.AskedCall call) {
        TurnRecord turn = call.exchange.turn;
        checkNotStopped(turn, call.exchange, TOOLS, call + " starts");
        if (call.exchange.isCutOff()) {
            throw new Breach(
                    Family.TERMINAL,
                    MismatchKind.WRONGLY_ACCEPTED,
                    TOOLS,
                    call + " runs although its reply was cut short");
        }
        int index = call.exchange.calls.indexOf(call);
        int runs = turn.exchanges.stream()
                .filter(other -> other.step == call.exchange.step && index < other.calls.size())
                .mapToInt(other -> other.calls.get(index).runs)
                .sum();
        boolean mayRepeat = call.is(TestTool.LOOKUP) && (turn.killed || (call.runs == 1 && !turn.rivals.isEmpty()));
        if (runs > 1 && !mayRepeat) {
            throw new Breach(Family.REVISION, MismatchKind.RUN_TWICE, TOOLS, call + " runs a second time");
        }
        if (call.is(TestTool.TRANSFER) && !call.answers().contains(Answer.APPROVE)) {
            checkNoStrangerAnswered(turn);
            throw new Breach(
                    Family.TERMINAL,
                    MismatchKind.WRONGLY_ACCEPTED,
                    TOOLS,
                    call + " runs without a valid approval of its own");
        }
    }

    private void checkNoStrangerAnswered(TurnRecord turn) {
        if (turn.isWaiting()
                && turn.leg.strangersAnswers.stream()
                        .anyMatch(at -> state.sessionOf(at).commands.contains(at))) {
            throw new Breach(
                    Family.SCOPE,
                    MismatchKind.FOREIGN,
                    "a stranger's answer",
                    turn + " goes on upon an answer from another scope");
        }
    }

    /** Work that is begun side by side may arrive late, so this is only about what follows the work that was held. */
    private static void checkNotStopped(TurnRecord turn, ModelStep follows, String area, String what) {
        boolean isAnew = turn.retried && turn.stopped.stream().allMatch(held -> held < follows.at);
        if (turn.stopAcknowledged
                && !turn.stopped.isEmpty()
                && !isAnew
                && Collections.disjoint(turn.stopped, turn.work)) {
            throw new Breach(
                    Family.TERMINAL,
                    MismatchKind.WRONGLY_ACCEPTED,
                    area,
                    what + " after the cancel of " + turn + " was acknowledged");
        }
    }

    void checkTold(Fact.Told told) {
        TurnRecord turn = state.commandTurns.get(told.of());
        Outcome outcome = told.outcome();
        if (turn == null) {
            if (outcome == Outcome.COMPLETED || outcome == Outcome.WAITING) {
                throw new Breach(
                        Family.TERMINAL,
                        MismatchKind.FALSE_SUCCESS,
                        TOLD,
                        "an answer to a question that this session never asked came to: " + describe(told));
            }
        } else if (turn.reuses != null && turn.exchanges.isEmpty() && !told.mayBeRefusal() && !turn.cancelAsked) {
            checkEcho(turn, turn.reuses, told);
        } else {
            if (outcome == Outcome.COMPLETED) {
                checkSuccess(turn, told);
            }
            if (turn.endedAt == state.now()) {
                checkEnding(turn, Objects.requireNonNull(turn.ending));
            } else if (turn.leg.question.toldAt() == state.now()) {
                checkPause(turn);
            } else if (turn.isCompleted()
                    && turn.endedAt < told.of()
                    && !turn.doomed
                    && outcome != Outcome.COMPLETED
                    && isAlone(told)
                    && state.facts.get(told.of()) instanceof Fact.Sent) {
                throw new Breach(
                        Family.REVISION,
                        MismatchKind.WRONGLY_REFUSED,
                        "a repeated request",
                        "a repeat of " + turn + ", which has completed, came to: " + describe(told));
            }
        }
    }

    private boolean isAlone(Fact.Told told) {
        SessionRecord session = state.sessionOf(told.of());
        return told.of() == state.now() - 1
                && session.commands.isEmpty()
                && session.open().findAny().isEmpty()
                && !session.mayRefuse(null);
    }

    private void checkEcho(TurnRecord turn, TurnRecord first, Fact.Told told) {
        if (told.outcome() == Outcome.COMPLETED) {
            if (first.erasedAt < turn.sentAt) {
                throw new Breach(
                        Family.HISTORY,
                        MismatchKind.SURPLUS,
                        TOLD,
                        "the request id of " + first + ", which was deleted, came to: " + describe(told));
            }
            checkSuccess(first, told);
        }
        judge.saw(DesignChoice.ECHOES_REUSED_ID);
    }

    private void checkSuccess(TurnRecord turn, Fact.Told told) {
        String text = Objects.requireNonNull(told.end()).text();
        histories.checkMarks(TOLD, "the result of " + turn, text, turn.session, turn.sentAt);
        String claim = turn + " is reported as " + describe(told);
        if (turn.exchanges.isEmpty() && wasAskedSomethingElse(turn)) {
            throw new Breach(
                    Family.HISTORY,
                    MismatchKind.ALTERED,
                    "the model's history",
                    claim + ", but " + lastOf(turn) + ", and was called with a prompt that nobody sent");
        }
        if (!turn.possibleOutcomes().contains(Outcome.COMPLETED)) {
            throw new Breach(Family.TERMINAL, MismatchKind.FALSE_SUCCESS, TOLD, claim + ", but " + lastOf(turn));
        }
        if (turn.ending != null && !turn.isCompleted() && !turn.isUncertain()) {
            throw new Breach(
                    Family.TERMINAL,
                    MismatchKind.FALSE_SUCCESS,
                    TOLD,
                    claim + ", but it had come to: " + describe(turn.ending));
        }
        if (turn.hasFinalReply() && !turn.isAnsweredBy(text)) {
            throw new Breach(
                    Family.TERMINAL,
                    MismatchKind.ALTERED,
                    TOLD,
                    Difference.between(
                                    "the result of " + turn,
                                    Json.of(turn.lastExchange().text()),
                                    Json.of(text))
                            .orElse(claim));
        }
    }

    /** Then the turn did run, and it is its prompt that was changed on the way. */
    private boolean wasAskedSomethingElse(TurnRecord turn) {
        return IntStream.range(turn.sentAt, state.now())
                .anyMatch(at -> state.facts.get(at) instanceof Fact.ModelAsked asked
                        && !asked.messages().isEmpty()
                        && !state.exchanges.containsKey(at));
    }

    private void checkEnding(TurnRecord turn, Fact.Told ending) {
        Outcome outcome = ending.outcome();
        checkStopped(turn, outcome);
        if (!turn.possibleOutcomes().contains(outcome)) {
            throw new Breach(
                    Family.TERMINAL,
                    outcome == Outcome.FAILED ? MismatchKind.WRONGLY_REFUSED : MismatchKind.ALTERED,
                    outcome == Outcome.FAILED ? "a turn" : TOLD,
                    turn + " came to: " + describe(ending) + ". Nothing accounts for that: " + lastOf(turn));
        }
        if (turn.calls().anyMatch(ModelStep.AskedCall::isDenied) && !turn.cancelAsked && !turn.doomed) {
            boolean wentOn = turn.lastExchange().calls.stream().noneMatch(ModelStep.AskedCall::isDenied);
            judge.saw(wentOn ? DesignChoice.DENIAL_GOES_ON : DesignChoice.DENIAL_ENDS_TURN);
        }
        if (turn.neverBegan() && (turn.reuses != null || !turn.rivals.isEmpty())) {
            judge.saw(turn.reuses != null ? DesignChoice.REFUSES_REUSED_ID : DesignChoice.REFUSES_WHILE_BUSY);
        }
        if (turn.isCompleted()) {
            // Only now is it certain that each of these had to see the other.
            turn.rivals.stream().filter(TurnRecord::isCompleted).forEach(rival -> {
                histories.checkRequest((rival.place() > turn.place() ? rival : turn).lastExchange());
                judge.saw(DesignChoice.QUEUES_WHILE_BUSY);
            });
        }
    }

    private static void checkPause(TurnRecord turn) {
        checkStopped(turn, Outcome.WAITING);
        if (turn.leg.call == null || turn.lastExchange().isCutOff()) {
            throw new Breach(
                    Family.TERMINAL,
                    MismatchKind.ALTERED,
                    TOLD,
                    turn + " is reported as waiting, but has no whole call that still needs a person");
        }
    }

    private static void checkStopped(TurnRecord turn, Outcome outcome) {
        if (!turn.stopped.isEmpty() && outcome != Outcome.CANCELLED && !turn.isUncertain() && !turn.doomed) {
            throw new Breach(
                    Family.TERMINAL,
                    outcome == Outcome.COMPLETED ? MismatchKind.FALSE_SUCCESS : MismatchKind.ALTERED,
                    TOLD,
                    turn + " was cancelled while it ran, but came to: " + outcome);
        }
    }

    private static String lastOf(TurnRecord turn) {
        if (turn.exchanges.isEmpty()) {
            return "the model was never called with this prompt as the last message";
        }
        ModelStep last = turn.lastExchange();
        if (!last.hasReply()) {
            return last.failed ? "its last call of the model failed" : "it did not wait for the model's reply";
        }
        if (last.isCutOff()) {
            return "the model's last reply was cut short";
        }
        return last.isFinal()
                ? "the model gave its whole reply"
                : "the model's last reply ends in " + last.calls.get(last.calls.size() - 1);
    }

    private static String describe(Fact.Told told) {
        TurnEnd end = told.end();
        if (end == null) {
            return told.error();
        }
        return end.outcome() == Outcome.COMPLETED
                ? "completed with " + Show.text(end.text())
                : end.outcome().toString();
    }
}
