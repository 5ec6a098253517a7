package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.TestTool;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges what a runtime gives back of a session: its stored history and outcomes, and its events. */
final class RecordJudge {
    static final String OUTCOMES = "the list of outcomes";
    static final String EVENTS = "the event log";

    private final ConversationJudge judge;
    private final ConversationState state;
    private final HistoryJudge histories;

    RecordJudge(ConversationJudge judge, HistoryJudge histories) {
        this.judge = judge;
        this.histories = histories;
        state = judge.state;
    }

    void checkStored(Fact.Stored stored) {
        SessionRecord session = state.sessionOf(stored.of());
        SavedSession saved = stored.saved();
        histories.checkStored(session, stored.of(), saved.history());
        List<Outcome> outcomes = saved.outcomes().stream()
                .filter(outcome -> outcome != Outcome.WAITING)
                .toList();
        if (judge.storesOutcomes) {
            TurnEndings.check(Family.TERMINAL, "the stored outcomes", session, stored.of(), outcomes);
        }
        Fact.Stored before = session.lastRead;
        if (before != null
                && session.changedAt < before.of()
                && session.commands.isEmpty()
                && session.turns.stream().allMatch(turn -> turn.endedAt < before.of())) {
            String name = "though nothing has happened since the last read, ";
            Dialogue.expect(
                    Family.HISTORY,
                    "the stored history",
                    name + "the stored history",
                    Dialogue.of(saved.history()),
                    Dialogue.of(before.saved().history()));
            Dialogue.expect(
                    Family.TERMINAL,
                    OUTCOMES,
                    name + "the list of outcomes",
                    words(saved.outcomes()),
                    words(before.saved().outcomes()));
        }
        if (before != null && session.exists && session.deletesUnderWay == 0) {
            List<Outcome> earlier = before.saved().outcomes();
            if (earlier.stream()
                            .anyMatch(one -> one != Outcome.WAITING
                                    && Collections.frequency(earlier, one) > Collections.frequency(outcomes, one))
                    && session.turns.stream().noneMatch(TurnRecord::isUncertain)) {
                throw new Breach(
                        Family.TERMINAL,
                        MismatchKind.ALTERED,
                        OUTCOMES,
                        "turns had ended as " + earlier + ", but the stored outcomes say " + outcomes + " now");
            }
        }
        session.lastRead = stored;
    }

    private static List<String> words(List<Outcome> outcomes) {
        return outcomes.stream().map(Outcome::toString).toList();
    }

    void checkEvents(Fact.Replayed replayed) {
        SessionRecord session = state.sessionOf(replayed.of());
        int since = replayed.of();
        String text = replayed.events().stream().map(Activity::text).collect(Collectors.joining());
        histories.checkMarks(EVENTS, "the list of events", text, session, since);
        var cursors = new HashSet<>(Collections.singleton(replayed.cursor()));
        replayed.events().stream()
                .filter(event -> !cursors.add(event.cursor()))
                .findFirst()
                .ifPresent(event -> {
                    throw new Breach(
                            Family.REPLAY,
                            MismatchKind.SURPLUS,
                            EVENTS,
                            "the event at " + Show.text(event.cursor()) + " is given twice, or shares its cursor");
                });
        int skipped = session.events.stream().map(Activity::cursor).toList().indexOf(replayed.cursor()) + 1;
        if (!session.exists
                && session.liveAt(since).isEmpty()
                && !ShownTurn.of(replayed.events()).isEmpty()) {
            throw session.turns.isEmpty()
                    ? new Breach(
                            Family.SCOPE,
                            MismatchKind.FOREIGN,
                            EVENTS,
                            "a session that this scope does not have gives "
                                    + Show.count(replayed.events().size(), "event"))
                    : new Breach(
                            Family.HISTORY,
                            MismatchKind.SURPLUS,
                            EVENTS,
                            "a deleted session gives "
                                    + Show.count(replayed.events().size(), "event"));
        }
        if ((replayed.cursor() != null && skipped == 0)
                || session.deletesUnderWay > 0
                || session.turns.stream().anyMatch(turn -> turn.isErased() && turn.erasedAt > since)) {
            return;
        }
        List<Activity> known = session.events.subList(skipped, session.events.size());
        ShownTurn.expectSame(
                "what comes again of the events",
                replayed.events().stream().limit(known.size()).toList(),
                known);
        session.events = Stream.concat(session.events.stream().limit(skipped), replayed.events().stream())
                .toList();

        List<ShownTurn> shown = ShownTurn.of(session.events);
        for (TurnRecord turn : session.liveAt(since)) {
            if (turn.turnId != null
                    && !turn.doomed
                    && !turn.isUncertain()
                    && !turn.neverBegan()
                    && (turn.endedAt < since || turn.leg.question.toldAt() < since)
                    && (turn.endedAt < since || turn.isWaiting())) {
                checkView(
                        turn,
                        shown.stream()
                                .filter(view -> view.turnId().equals(turn.turnId))
                                .findFirst()
                                .orElseThrow(() -> new Breach(
                                        Family.REPLAY,
                                        MismatchKind.MISSING,
                                        EVENTS,
                                        "no event has the turn id that " + turn + " was given")));
            }
        }
        List<Outcome> endings = ShownTurn.endings(session.events).stream()
                .map(word -> Outcome.read(Json.of(word)))
                .toList();
        TurnEndings.check(Family.REPLAY, "the endings in the events", session, since, endings);
        Fact.Stored read = session.lastRead;
        if (judge.storesOutcomes
                && read != null
                && session.changedAt < read.of()
                && session.turns.stream().allMatch(turn -> turn.endedAt < read.of() && turn.rivals.isEmpty())) {
            Dialogue.expect(
                    Family.REPLAY,
                    EVENTS,
                    "beside the stored outcomes, the list of endings in the events",
                    words(endings),
                    words(read.saved().outcomes()));
        }
        if (judge.storesOutcomes && read != null && session.changedAt < read.of()) {
            checkKilledTurnsEnd(session, read, shown);
        }
    }

    /**
     * A killed turn may be resumed, or dropped without a trace. But once it is stored as ended and a later turn has
     * completed, a reader who saw it begin must not be left waiting for its ending.
     */
    private static void checkKilledTurnsEnd(SessionRecord session, Fact.Stored read, List<ShownTurn> shown) {
        List<TurnRecord> turns = session.liveAt(read.of());
        if (turns.stream().noneMatch(turn -> turn.killed)) {
            return;
        }
        TurnRecord last = turns.get(turns.size() - 1);
        List<Outcome> stored = read.saved().outcomes().stream()
                .filter(outcome -> outcome != Outcome.WAITING)
                .toList();
        List<String> endings = ShownTurn.endings(session.events);
        if (!last.killed
                && last.isCompleted()
                && turns.stream().allMatch(turn -> turn.killed || turn.endedAt < read.of())
                && endings.size() < stored.size()
                && endings.size() < shown.size()) {
            throw new Breach(
                    Family.REPLAY,
                    MismatchKind.MISSING,
                    EVENTS,
                    "a turn that was killed never ends in its events: they have the endings " + endings
                            + ", but the stored outcomes are " + stored);
        }
    }

    private static void checkView(TurnRecord turn, ShownTurn view) {
        Fact.Told ending = turn.ending;
        boolean agrees = ending == null
                ? view.waits() || turn.cancelAsked || !turn.rivals.isEmpty() || !turn.leg.answers.isEmpty()
                : ending.mayBeRefusal() || ending.outcome().toString().equals(view.outcome());
        if (!agrees) {
            throw new Breach(
                    Family.REPLAY,
                    "completed".equals(view.outcome()) ? MismatchKind.FALSE_SUCCESS : MismatchKind.ALTERED,
                    EVENTS,
                    turn + " was reported as " + (ending == null ? Outcome.WAITING : ending.outcome())
                            + ", but in its events it is " + view.status());
        }
        List<ModelStep> path = turn.path();
        if (!turn.isCompleted()
                || turn.exchanges.stream().filter(ModelStep::hasReply).count() > path.size()) {
            return;
        }
        String said = path.stream().map(ModelStep::text).collect(Collectors.joining());
        Difference.between("the text in the events of " + turn, Json.of(said), Json.of(view.text()))
                .ifPresent(difference -> {
                    throw new Breach(Family.REPLAY, MismatchKind.ALTERED, EVENTS, difference);
                });
        for (TestTool tool : TestTool.values()) {
            int count = Collections.frequency(view.tools(), tool.toolName());
            long asked = turn.calls().filter(call -> call.is(tool)).count();
            if (count > asked
                    || count
                            < turn.calls()
                                    .filter(call -> call.is(tool) && call.runs > 0)
                                    .count()) {
                throw new Breach(
                        Family.REPLAY,
                        count > asked ? MismatchKind.SURPLUS : MismatchKind.MISSING,
                        EVENTS,
                        turn + " has " + Show.count(count, "call") + " of " + tool.toolName() + " in its events, not "
                                + asked);
            }
        }
        if (view.tools().size() != view.results()) {
            throw new Breach(
                    Family.REPLAY,
                    view.results() > view.tools().size() ? MismatchKind.SURPLUS : MismatchKind.MISSING,
                    EVENTS,
                    turn + " has " + Show.count(view.tools().size(), "tool call") + " in its events, and "
                            + Show.count(view.results(), "result"));
        }
    }
}
