package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.rule.Family;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What is not plain in a conversation. {@code toString()} is the wording in signatures. */
public enum Circumstance {
    STRANGER("a stranger", Family.SCOPE),
    DISRUPTION("a restart or a kill", Family.DURABILITY),
    TWO_INSTANCES("two instances", Family.REVISION),
    CANCEL("a cancel", Family.TERMINAL),
    OVERLAP("commands that overlap", Family.REVISION),
    UNSUCCESSFUL_TURN("an unsuccessful turn", Family.TERMINAL),
    CUT_REPLY("a reply that is cut short", Family.TERMINAL),
    REUSED_CALL_ID("a call id that comes again", Family.HISTORY),
    RIVAL_TURNS("a prompt while a turn is open", Family.REVISION),
    PROMPT_WHILE_WAITING("a prompt while a turn waits", Family.REVISION),
    ANSWERS_AT_ONCE("an answer while another is under way", Family.REVISION);

    private final String words;
    private final Family family;

    Circumstance(String words, Family family) {
        this.words = words;
        this.family = family;
    }

    /** The promise that it puts to the test. */
    Family family() {
        return family;
    }

    /** Whether a runtime has one piece of code for it, so that failures with different symptoms likely share a cause. */
    public boolean isNarrow() {
        return compareTo(CUT_REPLY) >= 0;
    }

    /** Those of the session that was touched last. What happened to the others has no bearing on it. */
    static Set<Circumstance> in(ConversationState state) {
        Set<Circumstance> found = EnumSet.noneOf(Circumstance.class);
        if (state.sessions.keySet().stream()
                        .map(Fact.SessionKey::scope)
                        .distinct()
                        .count()
                > 1) {
            found.add(STRANGER);
        }
        if (state.facts.contains(new Fact.InstancesEnded())) {
            found.add(DISRUPTION);
        }
        Stream.ofNullable(state.latest).forEach(session -> {
            if (session.hadAnswersAtOnce) {
                found.add(ANSWERS_AT_ONCE);
            }
            session.turns.forEach(turn -> addOf(turn, found));
            List<String> callIds = session.turns.stream()
                    .flatMap(turn -> turn.path().stream())
                    .flatMap(step -> step.calls.stream())
                    .map(call -> call.id)
                    .toList();
            if (Set.copyOf(callIds).size() < callIds.size()) {
                found.add(REUSED_CALL_ID);
            }
        });
        return found;
    }

    private static void addOf(TurnRecord turn, Set<Circumstance> found) {
        if (turn.via == Via.SECOND) {
            found.add(TWO_INSTANCES);
        }
        if (turn.exchanges.stream().anyMatch(ModelStep::isCutOff)) {
            found.add(CUT_REPLY);
        }
        if (turn.rivals.stream().anyMatch(rival -> !rival.neverBegan())) {
            found.add(RIVAL_TURNS);
            if (turn.leg.call != null) {
                found.add(PROMPT_WHILE_WAITING);
            }
        }
        if (turn.cancelAsked) {
            found.add(CANCEL);
        } else if (!turn.rivals.isEmpty() || turn.leg.contended) {
            found.add(OVERLAP);
        } else if (turn.ending != null && !turn.isCompleted()) {
            found.add(UNSUCCESSFUL_TURN);
        }
    }

    @Override
    public String toString() {
        return words;
    }
}
