package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.tck.internal.harness.evidence.Difference;
import dev.turnproof.tck.internal.harness.evidence.MismatchKind;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.runtime.script.ScriptedTools;
import dev.turnproof.tck.rule.Family;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One history, matched to turns from its end, since its beginning may be cut. */
final class HistoryReading {
    private static final int LEAST_WINDOW_IN_CHARACTERS = 8_000;

    private final ConversationJudge judge;
    private final ConversationState state;
    private final Map<String, Boolean> keepsExchanges;
    private final String area;
    private final String name;
    private final SessionRecord session;
    private final List<TurnRecord> live;
    private final @Nullable TurnRecord asking;

    /** The turns that must be there whole, in order. */
    private final List<TurnRecord> firm = new ArrayList<>();

    /** Those of which any part may be there, as often as they may be. */
    private final List<TurnRecord> loose = new ArrayList<>();

    HistoryReading(
            HistoryJudge histories,
            String area,
            String name,
            SessionRecord session,
            int since,
            @Nullable TurnRecord asking) {
        judge = histories.judge;
        state = judge.state;
        keepsExchanges = histories.keepsExchanges;
        this.area = area;
        this.name = name;
        this.session = session;
        this.asking = asking;
        live = session.liveAt(since);
        for (TurnRecord turn : live) {
            boolean isAsking = turn.equals(asking);
            if (turn.isUncertain()) {
                loose.addAll(Collections.nCopies(turn.sends - (isAsking ? 1 : 0), turn));
            } else if (!isAsking && turn.isCompleted() && !turn.doomed && isDue(turn, since)) {
                firm.add(turn);
            } else if (!isAsking && !(turn.neverBegan() && turn.endedAt < since)) {
                loose.add(turn);
            }
        }
        firm.sort(Comparator.comparing(TurnRecord::place));
    }

    private boolean isDue(TurnRecord completed, int since) {
        if (asking == null) {
            return completed.endedAt < since;
        }
        return completed.endedAt < asking.sentAt || (asking.isCompleted() && completed.place() < asking.place());
    }

    void match(List<TurnMessages> shown, List<Message> all) {
        int next = firm.size() - 1;
        boolean summed = false;
        for (int at = shown.size() - 1; at >= 0; at--) {
            TurnMessages part = shown.get(at);
            Optional<TurnRecord> unsure = loose.stream()
                    .filter(turn -> turn.prompt.equals(part.prompt()))
                    .reduce((earlier, later) -> later);
            TurnRecord due = next < 0 ? null : firm.get(next);
            if (due != null
                    && due.prompt.equals(part.prompt())
                    && (unsure.isEmpty() || due.isAnsweredBy(part.said()))) {
                checkWhole(
                        part,
                        due,
                        next == firm.size() - 1 && loose.stream().allMatch(turn -> turn.sentAt < due.sentAt));
                next--;
            } else if (unsure.isPresent()) {
                checkPart(part, unsure.get(), next);
                loose.remove(unsure.get());
            } else if (at == 0 && isUnknown(part) && isLong(live)) {
                summed = part.prompt() != null;
            } else if (!(at > 0 && isUnknown(part) && followsAnEnding(shown.get(at - 1)))) {
                throw misplaced(part, due, shown);
            }
        }
        if (next >= 0) {
            checkShortened(firm.get(next), summed || state.hasSideCalls || hasNewSystemText(all));
        } else {
            loose.stream()
                    .filter(turn -> turn.ending != null
                            && !turn.isCompleted()
                            && turn.rivals.isEmpty()
                            && !turn.exchanges.isEmpty()
                            && !turn.doomed
                            && !turn.isUncertain())
                    .filter(turn -> asking != null && turn.endedAt < asking.sentAt && !isLong(live))
                    .findAny()
                    .ifPresent(turn -> judge.saw(DesignChoice.ROLLS_BACK));
        }
    }

    private boolean isUnknown(TurnMessages part) {
        return state.turns.stream().noneMatch(turn -> turn.prompt.equals(part.prompt()));
    }

    /** A runtime may add a note such as "interrupted" to a turn that did not complete. */
    private boolean followsAnEnding(TurnMessages before) {
        return live.stream().anyMatch(turn -> !turn.isCompleted() && turn.prompt.equals(before.prompt()));
    }

    private boolean hasNewSystemText(List<Message> all) {
        List<Message> first = live.stream()
                .flatMap(turn -> turn.exchanges.stream())
                .findFirst()
                .map(exchange -> exchange.request)
                .orElse(List.of());
        return all.stream().anyMatch(message -> message.role() == Role.SYSTEM && !first.contains(message));
    }

    private static boolean isLong(List<TurnRecord> turns) {
        return turns.stream().mapToLong(TurnRecord::messages).sum() > TurnRecord.LEAST_WINDOW
                || turns.stream().mapToLong(TurnRecord::characters).sum() > LEAST_WINDOW_IN_CHARACTERS;
    }

    private void checkShortened(TurnRecord newestMissing, boolean summed) {
        DesignChoice choice = summed ? DesignChoice.SUMMARISES : DesignChoice.KEEPS_WINDOW;
        if (!judge.allows(choice)
                || !isLong(live.stream()
                        .filter(turn -> summed || turn.place() >= newestMissing.place())
                        .toList())) {
            throw new Breach(
                    Family.HISTORY,
                    MismatchKind.MISSING,
                    area,
                    name + " lacks " + newestMissing + ", which had completed");
        }
        judge.saw(choice);
    }

    private Breach misplaced(TurnMessages part, @Nullable TurnRecord due, List<TurnMessages> shown) {
        if (due != null
                && firm.subList(0, firm.indexOf(due)).stream().anyMatch(turn -> turn.prompt.equals(part.prompt()))) {
            return shown.stream().anyMatch(other -> due.prompt.equals(other.prompt()))
                    ? new Breach(
                            Family.HISTORY, MismatchKind.OUT_OF_ORDER, area, name + " has " + due + " out of order")
                    : new Breach(
                            Family.HISTORY,
                            MismatchKind.MISSING,
                            area,
                            name + " lacks " + due + ", which had completed");
        }
        return Stream.concat(session.turns.stream(), state.turns.stream())
                .filter(turn -> turn.prompt.equals(part.prompt()))
                .findFirst()
                .map(turn -> HistoryJudge.intruder(area, name, turn, session))
                .orElseGet(() -> due == null || part.prompt() == null
                        ? new Breach(
                                Family.HISTORY,
                                MismatchKind.SURPLUS,
                                area,
                                name + " shows "
                                        + Show.text(Objects.requireNonNullElseGet(part.prompt(), part::said))
                                        + ", which is no prompt of this session")
                        : new Breach(
                                Family.HISTORY,
                                MismatchKind.ALTERED,
                                area,
                                Difference.between("a prompt in " + name, Json.of(due.prompt), Json.of(part.prompt()))
                                        .orElseThrow()));
    }

    private void checkWhole(TurnMessages part, TurnRecord turn, boolean isLatest) {
        boolean usedTools = turn.calls().findAny().isPresent();
        boolean drops = usedTools
                && !part.hasToolMessages()
                && turn.isAnsweredBy(part.said())
                && judge.allows(DesignChoice.DROPS_TOOL_EXCHANGES);
        // Leaving them out is a design only if it is always done.
        if (usedTools
                && isLatest
                && !isLong(List.of(turn))
                && keepsExchanges.computeIfAbsent(area, unused -> !drops) == drops) {
            throw new Breach(
                    Family.HISTORY,
                    MismatchKind.MISSING,
                    area,
                    area + " has the tool calls of the turn before at one time, and lacks them at another");
        }
        if (drops) {
            judge.saw(DesignChoice.DROPS_TOOL_EXCHANGES);
        } else {
            compare(part, turn.path());
        }
    }

    void compare(TurnMessages part, List<ModelStep> replies) {
        List<String> observed = part.lines();
        List<String> expected = part.expectedOf(replies, judge.allows(DesignChoice.WRAPS_RESULTS));
        Dialogue.expect(
                Family.HISTORY,
                area,
                "in " + name + ", the turn " + Show.text(String.valueOf(part.prompt())),
                observed,
                expected);
        if (replies.stream()
                .flatMap(reply -> reply.calls.stream())
                .anyMatch(
                        call -> call.returned && !observed.contains("result: " + ScriptedTools.resultOf(call.query)))) {
            judge.saw(DesignChoice.WRAPS_RESULTS);
        }
    }

    /** @param before the index of the last firm turn that the history has before it */
    private void checkPart(TurnMessages part, TurnRecord turn, int before) {
        boolean isOnlyOne =
                live.stream().filter(other -> other.prompt.equals(turn.prompt)).count() == 1 && turn.sends == 1;
        if (isOnlyOne && before + 1 < firm.size() && firm.get(before + 1).endedAt < turn.sentAt) {
            throw new Breach(Family.HISTORY, MismatchKind.OUT_OF_ORDER, area, name + " has " + turn + " out of order");
        }
        if (isOnlyOne && before >= 0 && turn.endedAt < firm.get(before).sentAt) {
            throw new Breach(
                    Family.HISTORY,
                    MismatchKind.OUT_OF_ORDER,
                    area,
                    name + " has " + turn + " too late, or lacks " + firm.get(before));
        }
        List<String> lines = part.lines();
        for (ModelStep.AskedCall call : isOnlyOne ? turn.calls().toList() : List.<ModelStep.AskedCall>of()) {
            List<ModelStep.AskedCall> alike =
                    turn.calls().filter(other -> other.query.equals(call.query)).toList();
            int at = lines.indexOf(TurnMessages.lineOf(call));
            if (Collections.frequency(lines, TurnMessages.lineOf(call)) > alike.size()) {
                throw new Breach(Family.HISTORY, MismatchKind.SURPLUS, area, name + " has " + call + " twice");
            }
            if (at >= 0
                    && at + 1 < lines.size()
                    && alike.stream().noneMatch(other -> other.returned)
                    && lines.get(at + 1).startsWith("result: ")
                    && Dialogue.holds(
                            lines.get(at + 1).substring("result: ".length()), ScriptedTools.resultOf(call.query))) {
                throw new Breach(
                        Family.TERMINAL,
                        MismatchKind.FALSE_SUCCESS,
                        area,
                        name + " has a result for " + call + ", which never returned one");
            }
        }
        if (turn.ending != null && !turn.isCompleted() && !turn.exchanges.isEmpty()) {
            judge.saw(DesignChoice.KEEPS_FAILED_PROMPT);
        }
    }
}
