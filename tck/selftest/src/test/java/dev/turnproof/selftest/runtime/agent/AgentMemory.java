package dev.turnproof.selftest.runtime.agent;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What a {@link SmallAgent} keeps of earlier turns, and shows its model. */
record AgentMemory(SmallAgent agent, RuntimeSetup setup) {
    private static final int WINDOW = 10;

    List<Message> kept(AgentTurn turn) {
        if (!turn.isOpen() && turn.outcome != Outcome.COMPLETED && agent.has(Habit.ROLLS_BACK)) {
            return List.of();
        }
        if (!turn.isOpen() && agent.has(Habit.DROPS_TOOL_EXCHANGES)) {
            return turn.messages().stream()
                    .filter(message ->
                            message.role() != Role.TOOL && message.toolCalls().isEmpty())
                    .toList();
        }
        return turn.messages();
    }

    List<Message> shown(AgentSession session, AgentTurn current) {
        var turns = new ArrayDeque<List<Message>>();
        synchronized (session) {
            session.turns.stream()
                    .takeWhile(turn -> !turn.equals(current))
                    .limit(agent.has(Defect.FORGETS_A_TURN_PAST_FIFTY) ? 50 : Long.MAX_VALUE)
                    .map(this::kept)
                    .forEach(turns::add);
            turns.add(current.messages());
        }
        var cut = new ArrayList<Message>();
        boolean shortens = agent.has(Habit.KEEPS_A_WINDOW) || agent.has(Habit.SUMMARISES);
        while (shortens
                && turns.size() > 1
                && turns.stream().mapToInt(List::size).sum() > WINDOW) {
            cut.addAll(turns.remove());
        }
        var shown = new ArrayList<Message>();
        if (agent.has(Habit.ADDS_A_SYSTEM_PROMPT)) {
            shown.add(Message.system("You are a careful assistant."));
        }
        if (agent.has(Habit.SUMMARISES) && !cut.isEmpty()) {
            shown.add(Message.user(summary(cut)));
        } else if (agent.has(Defect.SUMMARY_OUTLIVES_ITS_SESSION) && !agent.lastSummary.isEmpty()) {
            shown.add(Message.system(agent.lastSummary));
        }
        turns.forEach(shown::addAll);
        while (agent.has(Defect.WINDOW_DROPS_THE_PROMPT)
                && (shown.size() > WINDOW || shown.get(0).role() == Role.TOOL)) {
            shown.remove(0);
        }
        return shown;
    }

    private String summary(List<Message> cut) {
        String transcript = cut.stream()
                .map(message ->
                        message.text().substring(0, Math.min(40, message.text().length())))
                .collect(Collectors.joining(" | ", "Sum up: ", ""));
        var request = new ModelRequest(
                ModelRequest.Purpose.TURN, "any", List.of(Message.user(transcript)), List.of(), null, null);
        agent.lastSummary = setup.model()
                .generate(request, piece -> {}, new Cancellation())
                .message()
                .text();
        return agent.lastSummary;
    }
}
