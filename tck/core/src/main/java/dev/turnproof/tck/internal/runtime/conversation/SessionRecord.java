package dev.turnproof.tck.internal.runtime.conversation;

import dev.turnproof.tck.runtime.Activity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of one session. */
final class SessionRecord {
    final Fact.SessionKey key;
    final List<TurnRecord> turns = new ArrayList<>();

    /** The commands under way, by the position of their beginning. */
    final Set<Integer> commands = new HashSet<>();

    /** Whether an answer has come while another to the same question was under way. */
    boolean hadAnswersAtOnce;

    /** False for an id that this scope never created, or has deleted. */
    boolean exists;

    int cancelsUnderWay;
    int deletesUnderWay;

    /** When something last happened that may change what is stored. */
    int changedAt;

    Fact.Question question = Fact.Question.NONE;
    Fact.Question earlierQuestion = Fact.Question.NONE;
    Fact.@Nullable Stored lastRead;
    List<Activity> events = List.of();

    SessionRecord(Fact.SessionKey key) {
        this.key = key;
    }

    Stream<TurnRecord> open() {
        return turns.stream().filter(TurnRecord::isOpen);
    }

    /** Those that something which began at this time may show. */
    List<TurnRecord> liveAt(int time) {
        return turns.stream().filter(turn -> turn.erasedAt > time).toList();
    }

    /** Whether it may turn a command away although no turn is open: a killed one holds it until its lease lapses. */
    boolean mayRefuse(@Nullable TurnRecord asking) {
        int lastWork = turns.stream()
                .filter(turn -> !turn.killed && !turn.exchanges.isEmpty() && !turn.equals(asking))
                .mapToInt(turn -> turn.sentAt)
                .max()
                .orElse(-1);
        return !exists || turns.stream().anyMatch(turn -> turn.killed && turn.sentAt > lastWork);
    }
}
