package dev.turnproof.tck.internal.runtime.probe;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.runtime.conversation.Dialogue;
import dev.turnproof.tck.internal.runtime.conversation.ShownTurn;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.SavedSession;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What holds of every session, whatever was done to it: its result, its record and its events tell one story. */
final class TraceChecker {
    private final RuntimeProbe probe;
    private final Chat chat;
    private final Ledger ledger;
    private final SavedSession saved;

    TraceChecker(RuntimeProbe probe, Chat chat) {
        this.probe = probe;
        this.chat = chat;
        ledger = chat.ledger();
        saved = chat.read();
    }

    void check() {
        if (!ledger.mayBeWaiting()) {
            Dialogue.expectPaired("the stored history", saved.history());
        }
        List<Ledger.Told> turns = ledger.endedTurns();
        checkSuccessIsStored(turns);
        if (probe.has(Feature.OUTCOMES)) {
            turns.forEach(this::checkOutcomeIsStored);
        }
        if (probe.has(Feature.EVENTS)) {
            checkEvents(chat.events(), turns);
        }
    }

    /** A runtime may keep only a window of a long history, so only a session's only turn must still be there. */
    private void checkSuccessIsStored(List<Ledger.Told> turns) {
        if (turns.size() != 1 || !turns.get(0).ending().succeeded()) {
            return;
        }
        String prompt = turns.get(0).prompt();
        if (!Dialogue.of(saved.history()).contains("user: " + prompt)) {
            throw new Violation("The turn " + Show.text(prompt) + " was reported as completed, but is not stored.");
        }
    }

    private void checkOutcomeIsStored(Ledger.Told turn) {
        if (!saved.outcomes().contains(turn.ending().outcome())) {
            throw new Violation("The turn " + Show.text(turn.prompt()) + " was reported as "
                    + turn.ending().outcome() + ", but the stored outcomes are " + saved.outcomes() + ".");
        }
    }

    private void checkEvents(List<Activity> events, List<Ledger.Told> turns) {
        List<ShownTurn> shown = ShownTurn.of(events);
        for (Ledger.Told turn : turns) {
            String turnId = turn.turnId();
            ShownTurn view = shown.stream()
                    .filter(candidate -> candidate.turnId().equals(turnId))
                    .findFirst()
                    .orElseThrow(() ->
                            new Violation("No event has the turn id that " + Show.text(turn.prompt()) + " was given."));
            checkView(turn, view);
        }
        if (probe.has(Feature.OUTCOMES)) {
            Dialogue.expect(
                    "the list of endings in the events",
                    ShownTurn.endings(events),
                    saved.outcomes().stream().map(Outcome::toString).toList());
        }
    }

    private void checkView(Ledger.Told turn, ShownTurn view) {
        String name = "The turn " + Show.text(turn.prompt());
        TurnReport ending = turn.ending();
        if (!ending.outcome().toString().equals(view.outcome())) {
            throw new Violation(name + " was reported as " + ending.outcome() + ", but in its events it "
                    + (view.outcome() == null ? "never ends" : "ends as " + view.outcome()) + ".");
        }
        if (!ending.succeeded()) {
            return;
        }
        String shown = name + " shows " + Show.text(view.text()) + " in its events, but ";
        if (!view.text().endsWith(ending.text())) {
            throw new Violation(shown + "its result says " + Show.text(ending.text()) + ".");
        }
        storedTurn(turn.prompt())
                .map(TraceChecker::said)
                .filter(stored -> !stored.equals(view.text()))
                .ifPresent(stored -> {
                    throw new Violation(shown + Show.text(stored) + " is stored.");
                });
        if (view.tools().size() != view.results()) {
            throw new Violation(name + " has " + Show.count(view.tools().size(), "tool call") + " in its events, and "
                    + Show.count(view.results(), "result") + ".");
        }
    }

    /** The messages after the prompt, up to the next one. Empty if the prompt is not there exactly once. */
    private Optional<List<Message>> storedTurn(String prompt) {
        List<Message> history = saved.history();
        int[] starts = IntStream.range(0, history.size())
                .filter(i -> history.get(i).role() == Role.USER
                        && history.get(i).text().equals(prompt))
                .toArray();
        return starts.length != 1
                ? Optional.empty()
                : Optional.of(history.stream()
                        .skip(starts[0] + 1L)
                        .takeWhile(message -> message.role() != Role.USER)
                        .toList());
    }

    private static String said(List<Message> turn) {
        return turn.stream()
                .filter(message -> message.role() == Role.ASSISTANT)
                .map(Message::text)
                .collect(Collectors.joining());
    }
}
