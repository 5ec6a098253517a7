package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.rule.Family;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Judges a history, as the model is sent it or as it is stored, against the turns of its session. */
final class HistoryJudge {
    private static final String SENT = "the model's history";
    private static final String STORED = "the stored history";

    final ConversationJudge judge;
    private final ConversationState state;

    /** For each of the two kinds of history, whether it has kept the tool exchanges of the turn just before. */
    final Map<String, Boolean> keepsExchanges = new HashMap<>();

    HistoryJudge(ConversationJudge judge) {
        this.judge = judge;
        state = judge.state;
    }

    void checkRequest(ModelStep exchange) {
        TurnRecord turn = exchange.turn;
        String name = SENT + " for " + Show.text(turn.prompt);
        List<TurnMessages> shown = TurnMessages.split(exchange.request);
        TurnMessages own = shown.remove(shown.size() - 1);
        int since = turn.doomed ? turn.sentAt : exchange.at;
        exchange.request.forEach(message -> checkMarks(SENT, name, Dialogue.of(message), turn.session, since));
        Dialogue.expectPaired(name, exchange.request);

        var reading = new HistoryReading(this, SENT, name, turn.session, since, turn);
        reading.match(shown, exchange.request);
        if (!turn.isUncertain()) {
            reading.compare(
                    own,
                    turn.path().stream()
                            .filter(reply -> reply.step < exchange.step)
                            .toList());
        }
        if (exchange.request.get(0).role() == Role.SYSTEM) {
            judge.saw(DesignChoice.ADDS_SYSTEM_PROMPT);
        }
    }

    void checkStored(SessionRecord session, int since, List<Message> history) {
        history.forEach(message -> checkMarks(STORED, STORED, Dialogue.of(message), session, since));
        new HistoryReading(this, STORED, STORED, session, since, null).match(TurnMessages.split(history), history);
    }

    /** Finds a marked turn's text wherever it has got to, be it a system prompt or a summary. */
    void checkMarks(String area, String name, String text, SessionRecord session, int since) {
        for (String mark : Dialogue.marksIn(text)) {
            Predicate<TurnRecord> marked = turn -> turn.prompt.contains(mark);
            if (session.liveAt(since).stream().noneMatch(marked)) {
                state.turns.stream().filter(marked).findFirst().ifPresent(turn -> {
                    throw intruder(area, name, turn, session);
                });
            }
        }
    }

    static Breach intruder(String area, String name, TurnRecord turn, SessionRecord session) {
        if (!turn.session.equals(session)) {
            String whose = turn.session.key.scope().equals(session.key.scope()) ? "another session" : "another scope";
            return new Breach(
                    Family.SCOPE, MismatchKind.FOREIGN, area, name + " shows " + turn + ", which belongs to " + whose);
        }
        String why = turn.isErased() ? ", which was deleted" : turn.neverBegan() ? ", which was refused" : " twice";
        return new Breach(Family.HISTORY, MismatchKind.SURPLUS, area, name + " shows " + turn + why);
    }
}
