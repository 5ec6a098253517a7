package dev.turnproof.tck.internal.runtime.generated;

import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.runtime.conversation.Fact;
import dev.turnproof.tck.internal.runtime.probe.Chat;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.script.Hold;
import dev.turnproof.tck.runtime.TestTool;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of the owner's sessions in a conversation that is being played, with the calls on it that have not returned. */
final class PlayedSession {
    final Chat chat;
    final List<Hold> holds = new CopyOnWriteArrayList<>();
    final List<CompletableFuture<String>> pending = new CopyOnWriteArrayList<>();
    private final RuntimeProbe probe;
    volatile @Nullable String cursor;
    volatile boolean reusesCallIds;
    volatile boolean lostATurn;
    volatile CompletableFuture<String> answering = CompletableFuture.completedFuture("");
    volatile CompletableFuture<String> looking = CompletableFuture.completedFuture("");
    private @Nullable Chat neighbour;

    PlayedSession(RuntimeProbe probe, Via via) {
        this.probe = probe;
        chat = probe.newChat(via);
    }

    synchronized Chat chatOf(ConversationCall.Actor actor, Via via) {
        if (actor == ConversationCall.Actor.NEIGHBOUR) {
            neighbour = neighbour == null ? chat.via(via).neighbour() : neighbour;
            return neighbour.via(via);
        }
        if (actor.isLookalike()) {
            probe.nameStranger(owners -> actor == ConversationCall.Actor.LOOKALIKE_IN_CASE
                    ? owners.toUpperCase(Locale.ROOT)
                    : owners.replace('-', '.'));
        }
        return actor == ConversationCall.Actor.OWNER
                ? chat.via(via)
                : chat.via(via).asStranger();
    }

    Optional<Fact.Question> question(boolean stale) {
        Fact.Question question = stale ? chat.earlierQuestion() : chat.question();
        // Where the provider gives two calls one id, a runtime that asks under that id cannot tell them apart.
        boolean isAmbiguous =
                stale && reusesCallIds && question.id().equals(chat.question().id());
        return isAmbiguous || question.equals(Fact.Question.NONE) ? Optional.empty() : Optional.of(question);
    }

    Observation.Posture posture() {
        if (holds.stream().anyMatch(hold -> hold.reached().isDone())
                && pending.stream().anyMatch(call -> !call.isDone())) {
            return Observation.Posture.HELD;
        }
        return probe.script()
                .log()
                .awaitedTool(chat.key())
                .map(tool -> tool.equals(TestTool.TRANSFER.toolName())
                        ? Observation.Posture.AWAITS_APPROVAL
                        : Observation.Posture.AWAITS_ANSWER)
                .orElse(Observation.Posture.IDLE);
    }

    /** Whether there was anything to release. */
    boolean release() {
        List<Hold> reached =
                holds.stream().filter(hold -> hold.reached().isDone()).toList();
        holds.removeAll(reached);
        reached.forEach(Hold::release);
        return !reached.isEmpty();
    }

    /** Waits until every call has returned, or the session is held or waits. It throws what a call has thrown. */
    void rest() {
        while (true) {
            pending.removeIf(call -> call.isDone() && !call.isCompletedExceptionally());
            pending.stream()
                    .filter(CompletableFuture::isCompletedExceptionally)
                    .forEach(call -> probe.timing().await("a call", call));
            CompletableFuture<?>[] changes = Stream.concat(
                            pending.stream(), holds.stream().map(Hold::reached).filter(hold -> !hold.isDone()))
                    .toArray(CompletableFuture<?>[]::new);
            if (pending.isEmpty() || posture() != Observation.Posture.IDLE) {
                return;
            }
            probe.timing().awaitSignOfLife("a call", CompletableFuture.anyOf(changes));
        }
    }
}
